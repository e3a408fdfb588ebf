import json
from dataclasses import replace

import numpy as np
import pytest

import eop_py
from eop_plugins.edas.transformer.network import Network
from eop_py import EopError, Pair
from eop_py.testing import check_eda


def described(folder, training, **options):
    return {
        "type": "transformer",
        "checkpoint": str(folder),
        "training": training,
        "precision": "float32",
        "device": "cpu",
    } | options


def built(*arguments, **options):
    return eop_py.Recognizer.from_config({"eda": described(*arguments, **options)})


def table(decisions):
    return np.array([list(decision.probabilities.values()) for decision in decisions])


@pytest.mark.parametrize("training", ["none", "logits", "head", "full"])
def test_it_conforms(training, tiny):
    check_eda(described(tiny(), training, epochs=1, learning_rate=1e-3), tolerance=1e-4)


@pytest.mark.parametrize(
    ("kind", "training", "precision"),
    [
        ("deberta-v2", "head", "float32"),
        ("gpt2", "head", "float32"),
        ("deberta-v2", "full", "float32"),
        ("bart", "full", "bfloat16"),
    ],
)
def test_it_learns_what_the_checkpoint_did_not_know(
    kind, training, precision, tiny, sample_train, tmp_path
):
    """The label is in the hypothesis's last word. Two-way data trains three outputs."""
    endings = [("dog", "entailment"), ("guitar", "non_entailment")]
    pairs = [
        Pair(" ".join(pair.text.split()[:3]), f"A {word}", label)
        for pair in sample_train[:100]
        for word, label in endings
    ]
    options = {"epochs": 6, "learning_rate": 3e-3, "classifier": {"type": "logistic", "c": 10}}
    built(tiny(kind), training, precision=precision, **options).fit(pairs[:160]).save(
        tmp_path / "m"
    )
    assert built(tiny(kind), "none").evaluate(pairs[160:]).accuracy < 0.7
    assert eop_py.load(tmp_path / "m").evaluate(pairs[160:]).accuracy > 0.9


def test_tuning_leaves_the_checkpoint_and_its_cached_readings_alone(tiny, sample_train):
    long = replace(sample_train[0], text="A man is running. " * 40)
    pairs = [long, long, *sample_train[:30]]
    bare = built(tiny(), "none")
    analysed = bare.analyse(pairs)
    before = table(bare.predict(pairs, analysed=analysed))
    tuned = built(tiny(), "full", learning_rate=1e-2).fit(pairs, analysed=analysed)
    after = table(tuned.predict(pairs, analysed=analysed))
    np.testing.assert_allclose(after, table(tuned.predict(pairs)), atol=1e-5)
    assert abs(after - before).max() > 0.1
    np.testing.assert_allclose(table(built(tiny(), "none").predict(pairs)), before, atol=1e-5)


def test_folds_and_heads_share_one_pass_over_each_pair(tiny, sample_train, monkeypatch):
    seen, run = [], Network.run

    def counted(*arguments):
        outputs = run(*arguments)
        seen.extend(outputs.logits)
        return outputs

    monkeypatch.setattr(Network, "run", counted)
    members = [described(tiny(), training) for training in ("none", "logits", "head")]
    eop_py.Recognizer.from_config({"eda": {"type": "stack", "members": members}}).fit(sample_train)
    assert len(seen) == len(sample_train)


def test_only_a_head_can_learn_labels_that_the_checkpoint_lacks(tiny, sample_train):
    folder = tiny(labels=("entailment", "not_entailment"))
    with pytest.raises(EopError, match="training: head"):
        built(folder, "full").fit(sample_train)
    assert built(folder, "head").fit(sample_train).labels == eop_py.THREE_WAY


@pytest.mark.parametrize(
    ("training", "name", "write"),
    [
        ("head", "width.json", lambda file: file.write_text("7")),
        ("full", "tuned.safetensors", lambda file: file.write_text("not weights")),
        ("full", "calibration.npz", lambda file: np.savez(file, weights=np.ones((2, 9)))),
    ],
)
def test_a_forged_model_is_refused(training, name, write, tiny, sample_train, tmp_path):
    built(tiny(), training, epochs=1).fit(sample_train[:20]).save(tmp_path)
    write(tmp_path / "eda" / name)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    manifest["files"][f"eda/{name}"] = eop_py.checksum(tmp_path / "eda" / name)
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(EopError, match="model"):
        eop_py.load(tmp_path)
