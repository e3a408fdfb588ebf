"""The sentence encoder gives the vectors that transformers and the checkpoint's modules give."""

import json
import shutil
import subprocess
import sys

import huggingface_hub
import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import save_file
from tokenizers import Tokenizer

import eop_py
from eop_py import EopError
from eop_py.testing import check_neighbours

TEXTS = ["A man is playing a guitar", "A dog", "The woman is not running in the park", "zzz"]


@pytest.fixture
def encoder(tiny, altered, tmp_path):
    """Gives the folder of a tiny sentence encoder, with these modules after its pooling."""

    def folder_of(kind="bert", pooling=None, modules=("Normalize",), name="encoder", **settings):
        folder = altered(tiny(kind), tmp_path / name)
        transformers.AutoModel.from_pretrained(tiny(kind)).save_pretrained(folder)
        listed = [
            {
                "path": f"{at}_{module}" if at else "",
                "type": f"sentence_transformers.models.{module}",
            }
            for at, module in enumerate(["Transformer", "Pooling", *modules])
        ]
        write(folder / "modules.json", listed)
        write(folder / "1_Pooling/config.json", pooling or {"pooling_mode_mean_tokens": True})
        write(folder / "sentence_bert_config.json", settings)
        return folder

    return folder_of


def write(file, value):
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(value))


def built(checkpoint, **options):
    neighbours = {"type": "meaning", "checkpoint": str(checkpoint)} | options
    return eop_py.Recognizer.from_config({"eda": "natural_logic", "neighbours": neighbours})


def ours(checkpoint, texts=TEXTS, **options):
    return built(checkpoint, **options).neighbours[0].index(texts).similarities(texts)


def states(folder, texts=TEXTS):
    """Each text's last states, read alone by transformers."""
    model = transformers.AutoModel.from_pretrained(folder).eval()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    with torch.no_grad():
        outputs = [model(torch.tensor([tokenizer.encode(text).ids])) for text in texts]
    return [output.last_hidden_state[0].numpy() for output in outputs]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def assert_cosines(found, vectors):
    expected = unit(np.array(vectors)) @ unit(np.array(vectors)).T
    assert expected.min() < 0.999
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "deberta-v2"])
def test_a_padded_batch_equals_transformers_on_each_text_alone(kind, encoder):
    folder = encoder(kind)
    assert_cosines(ours(folder), [each.mean(0) for each in states(folder)])


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda s: s[0]),
        ({"pooling_mode_max_tokens": True}, lambda s: s.max(0)),
        ({"pooling_mode": "lasttoken"}, lambda s: s[-1]),
        ({"pooling_mode": "weightedmean"}, lambda s: np.arange(1, len(s) + 1) @ s),
        (
            {"pooling_mode": ["cls", "mean_sqrt_len_tokens"]},
            lambda s: np.r_[s[0], s.sum(0) / len(s) ** 0.5],
        ),
    ],
)
def test_the_checkpoint_chooses_the_pooling(pooling, pool, encoder):
    folder = encoder(pooling=pooling)
    assert_cosines(ours(folder), [pool(each) for each in states(folder)])


def test_the_modules_after_pooling_run_in_order(encoder):
    folder = encoder(modules=["Normalize", "Dense"])
    weight, bias = torch.randn(8, 32, generator=torch.manual_seed(0)), torch.linspace(-1, 1, 8)
    write(folder / "3_Dense/config.json", {"activation_function": "torch.nn.Tanh"})
    save_file({"linear.weight": weight, "linear.bias": bias}, folder / "3_Dense/model.safetensors")
    pooled = unit(np.array([each.mean(0) for each in states(folder)]))
    assert_cosines(ours(folder), np.tanh(pooled @ weight.numpy().T + bias.numpy()))


def test_a_long_text_is_read_whole_in_windows_that_each_have_the_prefix(encoder):
    folder = encoder(max_seq_length=7)
    windows = ["The A man is playing", "The a dog is running", "The A dog"]
    first, second, short = (unit(each.mean(0)) for each in states(folder, windows))
    found = ours(folder, ["A man is playing a dog is running", "A dog"], prefix="The ")
    assert_cosines(found, [first + second, short])


def test_the_checkpoints_prompt_and_lower_case_are_used(encoder):
    folder = encoder(do_lower_case=True)
    prompts = {"prompts": {"any": "The "}, "default_prompt_name": "any"}
    write(folder / "config_sentence_transformers.json", prompts)
    read = [f"the {text.lower()}" for text in TEXTS]
    assert_cosines(ours(folder), [each.mean(0) for each in states(folder, read)])


def test_bfloat16_stays_near_float32(encoder):
    folder = encoder()
    assert 0 < abs(ours(folder, precision="bfloat16") - ours(folder)).max() < 0.02


def test_it_conforms(encoder):
    meaning = {"type": "meaning", "checkpoint": str(encoder())}
    check_neighbours(meaning, similar=("A man is playing a guitar", "A man is playing a flute"))


def test_bert_is_read_without_importing_transformers(encoder):
    script = f"""
import sys, eop_py
meaning = dict(type="meaning", checkpoint={str(encoder())!r})
(neighbours,) = eop_py.Recognizer.from_config(dict(eda="overlap", neighbours=meaning)).neighbours
assert "torch" not in sys.modules
neighbours.index(["A dog"]).similarities(["A man"])
assert "transformers" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_saved_model_keeps_to_the_commit(encoder, publish, tmp_path):
    first = encoder()
    publish(first, "a" * 40)
    built("tests/nli").save(tmp_path / "model")
    publish(encoder("roberta", name="later"), "b" * 40)
    (loaded,) = eop_py.load(tmp_path / "model").neighbours
    assert (loaded.index(TEXTS).similarities(TEXTS) == ours(first)).all()
    assert (ours("tests/nli") != ours(first)).any()


def test_a_saved_model_carries_a_folder_with_it(encoder, tmp_path):
    folder = encoder()
    expected = ours(folder)
    built(folder).save(tmp_path / "model")
    shutil.rmtree(folder)
    (loaded,) = eop_py.load(tmp_path / "model").neighbours
    assert (loaded.index(TEXTS).similarities(TEXTS) == expected).all()


@pytest.mark.parametrize(("language", "name"), [("en-gb", "all-MiniLM"), ("de", "multilingual")])
def test_the_language_chooses_the_default(language, name, publish, monkeypatch):
    def unreachable(*_, **__):
        raise OSError("No connection.")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", unreachable)
    config = {"language": language, "eda": "toys:Forgetful", "neighbours": "meaning"}
    with pytest.raises(EopError, match=f"Cannot download .*{name}"):
        _ = eop_py.Recognizer.from_config(config).neighbours


@pytest.fixture
def downloads(encoder, tiny, publish, monkeypatch):
    """Stands in for the Hub, and gives the names of the checkpoints that are downloaded from it."""
    names, sentence_encoder = set(), encoder()

    def download(name, **_):
        names.add(name)
        return tiny() if name.startswith("tests/nli") else sentence_encoder

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    return names


def nli(name="tests/nli"):
    return {"type": "transformer", "checkpoint": name}


@pytest.mark.parametrize(
    ("settings", "further"),
    [
        ({}, []),
        ({"eda": {"type": "vote", "members": [nli(), nli("tests/nli-2")]}}, ["tests/nli-2"]),
        ({"eda": nli() | {"training": "head"}}, []),
        (
            {"check": {"looks": [{"words": 9}, {"words": 9, "eda": nli("tests/nli-2")}]}},
            ["tests/nli-2"],
        ),
        ({"neighbours": {"type": "meaning", "checkpoint": "tests/encoder"}}, ["tests/encoder"]),
        ({"classify": {}}, ["sentence-transformers/all-MiniLM-L6-v2"]),
    ],
)
def test_fetching_a_config_downloads_every_checkpoint(eop, tmp_path, downloads, settings, further):
    write(tmp_path / "config.yaml", {"eda": nli()} | settings)
    assert eop("resources", "list", "--config", "config.yaml").status == 0
    assert not downloads
    assert eop("resources", "fetch", "--config", "config.yaml").status == 0
    assert downloads == {"tests/nli", *further}


def test_meaning_is_a_default_only_for_a_neural_model(encoder, tiny, monkeypatch):
    monkeypatch.setattr("eop_plugins.neighbours.meaning.neighbours._ENGLISH", encoder())

    def kinds(eda):
        return [type(n).__name__ for n in eop_py.Recognizer.from_config({"eda": eda}).neighbours]

    members = ["overlap", {"type": "transformer", "checkpoint": str(tiny())}]
    assert kinds("overlap") == ["Spelling"]
    assert kinds({"type": "vote", "members": members}) == ["Meaning", "Spelling"]


@pytest.mark.parametrize("name", ["modules.json", "1_Pooling/config.json"])
def test_a_missing_or_damaged_file_is_refused(name, encoder):
    folder = encoder()
    (folder / name).write_text("{")
    with pytest.raises(EopError, match="Cannot use the checkpoint"):
        ours(folder)
    (folder / name).unlink()
    with pytest.raises(EopError, match=f"has no {name}"):
        ours(folder)


@pytest.mark.parametrize(
    "change", [{"type": "own.Pooling"}, {"type": "sentence_transformers.LSTM"}, {"path": "../up"}]
)
def test_a_module_that_cannot_be_honoured_is_refused(change, encoder):
    file = encoder() / "modules.json"
    network, pooling, _ = json.loads(file.read_text())
    write(file, [network, pooling | change])
    with pytest.raises(EopError, match="has the modules"):
        ours(file.parent)


def test_without_pytorch_the_install_command_is_given(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "eop_plugins.neighbours.meaning.neighbours", raising=False)
    with pytest.raises(EopError, match=r"pip install '.\[neural\]'"):
        eop_py.load_config({"eda": "overlap", "neighbours": "meaning"})
