"""Labels, revisions, and checkpoints that are broken or hostile."""

import json
import shutil
import sys

import huggingface_hub
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

import eop_py
from eop_py import EopError
from eop_py.toolkit.neural.checkpoint import Checkpoint

PAIR = ("A man is playing a guitar", "A woman is running")


def built(checkpoint, **options):
    eda = {"type": "transformer", "checkpoint": str(checkpoint), "precision": "float32"}
    return eop_py.Recognizer.from_config({"eda": eda | options})


def shares(checkpoint, **options):
    return built(checkpoint, **options).decide(*PAIR).probabilities


def test_the_label_order_comes_from_the_checkpoint(tiny):
    usual = shares(tiny())
    turned = shares(tiny(labels=("entailment", "contradiction", "neutral")))
    assert turned["entailment"] == pytest.approx(usual["neutral"])
    assert turned["contradiction"] == pytest.approx(usual["entailment"])


def test_a_two_way_checkpoint_gives_two_way_labels(tiny):
    folder = tiny(labels=("not_entailment", "entailment"))
    assert built(folder).labels == eop_py.TWO_WAY
    assert list(shares(folder)) == ["entailment", "non_entailment"]


def test_unnamed_outputs_demand_a_mapping(tiny):
    folder = tiny(labels=("LABEL_0", "LABEL_1", "LABEL_2"))
    for wrong in (None, ["entailment", "non_entailment"], ["entailment", "neutral", "neutral"]):
        with pytest.raises(EopError, match=r"LABEL_0, LABEL_1, LABEL_2.*'labels'"):
            built(folder, labels=wrong).prepare()
    assert shares(folder, labels=["neutral", "entailment", "contradiction"]) == shares(tiny())


def test_a_model_keeps_to_its_recorded_commit_without_the_network(tiny, publish, tmp_path):
    publish(tiny(), "a" * 40)
    first = built("tests/nli")
    first.save(tmp_path / "model")
    publish(tiny("bert"), "b" * 40)
    assert shares("tests/nli") == shares(tiny("bert"))
    assert built("tests/nli").eda.fingerprint() != first.eda.fingerprint()
    assert eop_py.load(tmp_path / "model").decide(*PAIR).probabilities == shares(tiny())
    assert shares("tests/nli", revision="a" * 40) == shares(tiny())


def test_a_model_whose_commit_cannot_be_had_is_refused(tiny, publish, tmp_path, monkeypatch):
    def gone(*_, **__):
        raise OSError("Revision not found.")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", gone)
    snapshot = publish(tiny(), "a" * 40)
    built("tests/nli").save(tmp_path / "model")
    shutil.rmtree(snapshot)
    publish(tiny("bert"), "b" * 40)
    with pytest.raises(EopError, match=f"tests/nli at revision {'a' * 40}: Revision not found"):
        eop_py.load(tmp_path / "model")


def test_a_model_carries_a_checkpoint_folder_with_it(tiny, altered, tmp_path, offline):
    folder = altered(tiny())
    built(folder).save(tmp_path / "model")
    shutil.rmtree(folder)
    assert eop_py.load(tmp_path / "model").decide(*PAIR).probabilities == shares(tiny())


def test_sharded_weights_are_read(tiny, altered):
    folder = altered(tiny())
    weights = list(load_file(tiny() / "model.safetensors").items())
    (folder / "model.safetensors").unlink()
    for number in (1, 2):
        shard = folder / f"model-0000{number}-of-00002.safetensors"
        save_file(dict(weights[number - 1 :: 2]), shard)
    assert shares(folder) == pytest.approx(shares(tiny()))


def test_a_checkpoint_is_loaded_once_until_its_files_change(tiny, altered, monkeypatch):
    loads, weights = [], Checkpoint.weights
    monkeypatch.setattr(Checkpoint, "weights", lambda self: loads.append(1) or weights(self))
    folder = altered(tiny())
    first = built(folder)
    assert first.decide(*PAIR).probabilities == shares(folder)
    assert len(loads) == 1
    shutil.rmtree(folder)
    assert shares(altered(tiny("bert"))) == shares(tiny("bert"))


def test_an_older_checkpoint_needs_no_tokenizer_json(tiny, altered):
    folder = altered(tiny("bert"))
    vocabulary = json.loads((folder / "tokenizer.json").read_text())["model"]["vocab"]
    (folder / "tokenizer.json").unlink()
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    elsewhere = str(tiny() / "config.json")
    settings = {"do_lower_case": False, "tokenizer_file": elsewhere, "vocab_file": elsewhere}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    assert shares(folder) == shares(tiny("bert"))


def test_pickled_weights_are_refused(tiny, altered):
    folder = altered(tiny())
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(EopError, match="Pickled weights are never opened"):
        built(folder).prepare()


def test_code_that_a_checkpoint_names_is_never_run(tiny, altered, tmp_path, offline):
    folder = altered(
        tiny("bert"),
        auto_map={"AutoConfig": "own.Config", "AutoModelForSequenceClassification": "own.Model"},
        attn_implementation="tests/kernel",
        _attn_implementation_internal="tests/kernel",
        transformers_weights="adapter_model.bin",
    )
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert shares(folder) == shares(tiny("bert"))
    with pytest.raises(EopError, match="own code is never run"):
        shares(altered(folder, tmp_path / "own", model_type="own"))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("kind", ["deberta-v2", "bert"])
@pytest.mark.parametrize(
    "setting",
    [
        {"num_hidden_layers": 10**9},
        {"num_hidden_layers": 3},
        {"num_attention_heads": 5},
        {"max_position_embeddings": 4},
        {"id2label": {"0": "entailment", "1": "not_entailment"}},
        {"id2label": ["entailment"]},
    ],
    ids=str,
)
def test_settings_that_do_not_fit_the_weights_are_refused(kind, setting, tiny, altered):
    with pytest.raises(EopError, match="checkpoint"):
        shares(altered(tiny(kind), **setting))


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_or_missing_file_is_refused(name, tiny, altered):
    file = altered(tiny()) / name
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(EopError, match="Cannot use the checkpoint"):
        shares(file.parent)
    file.unlink()
    with pytest.raises(EopError, match=f"has no {name}"):
        shares(file.parent)


def test_a_network_with_no_trained_classifier_is_refused(tiny, altered):
    folder = altered(tiny("bert"))
    transformers.AutoModel.from_pretrained(tiny("bert")).save_pretrained(folder)
    with pytest.raises(EopError, match="no weights for classifier"):
        shares(folder)


def test_a_path_that_is_no_folder_is_not_taken_for_a_name():
    with pytest.raises(EopError, match="is not a folder"):
        built("./my/checkpoint")


def test_without_pytorch_the_install_command_is_given(tiny, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "eop_plugins.edas.transformer.eda", raising=False)
    with pytest.raises(EopError, match=r"pip install '.\[neural\]'"):
        eop_py.load_config({"eda": "transformer"})
