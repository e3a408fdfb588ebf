"""Our probabilities are those that transformers gives, on the fast path and off it."""

import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer

import eop_py
from eop_py import EopError, Pair

OUTPUTS = ("neutral", "entailment", "contradiction")
LONG = Pair("A man is playing a guitar , " * 6, "The dog is not running in the park")


def ours(folder, pairs, **options):
    eda = {"type": "transformer", "checkpoint": str(folder), "precision": "float32"} | options
    decisions = eop_py.Recognizer.from_config({"eda": eda}).predict(pairs)
    return np.array(
        [[decision.probabilities[label] for label in OUTPUTS] for decision in decisions]
    )


def reference(folder, pairs):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).eval()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    rows = []
    for pair in pairs:
        encoded = tokenizer.encode(pair.text, pair.hypothesis)
        given = {"input_ids": torch.tensor([encoded.ids])}
        if model.config.model_type == "bert":
            given["token_type_ids"] = torch.tensor([encoded.type_ids])
        rows.append(model(**given).logits.softmax(1)[0].tolist())
    return np.array(rows)


@pytest.mark.parametrize("kind", ["deberta-v2", "bert", "roberta", "bart", "gpt2"])
def test_a_padded_batch_equals_the_reference_on_each_pair_alone(kind, tiny, sample_test):
    pairs = [*sample_test[:12], LONG]
    expected = reference(tiny(kind), pairs)
    assert expected.std(axis=0).min() > 1e-3
    np.testing.assert_allclose(ours(tiny(kind), pairs), expected, atol=1e-5)


@pytest.mark.parametrize("change", [{"hidden_act": "relu"}, {"pos_att_type": ["c2p"]}])
def test_another_kind_of_deberta_still_equals_the_reference(change, tiny, altered, sample_test):
    folder, pairs = altered(tiny(), **change), sample_test[:4]
    np.testing.assert_allclose(ours(folder, pairs), reference(folder, pairs), atol=1e-5)


def test_heavy_libraries_are_imported_only_when_needed(tiny):
    script = f"""
import sys, eop_py
eda = dict(type="transformer", checkpoint={str(tiny())!r})
recognizer = eop_py.Recognizer.from_config(dict(eda=eda))
recognizer.prepare()
assert "torch" not in sys.modules
recognizer.decide("A man is running", "A dog is running")
assert not {{"transformers", "spacy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_cpu_without_bfloat16_runs_in_float32(tiny, sample_test, monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    exact = ours(tiny(), sample_test, device="cpu")
    assert (ours(tiny(), sample_test, device="cpu", precision="auto") == exact).all()
    rounded = ours(tiny(), sample_test, device="cpu", precision="bfloat16")
    assert 0 < abs(rounded - exact).max() < 0.05


def test_a_device_that_is_not_there_is_refused(tiny):
    with pytest.raises(EopError, match=r"no device 'cuda:99'.*cpu"):
        ours(tiny(), [LONG], device="cuda:99")


def test_a_special_token_in_a_text_is_text(tiny):
    pairs = [Pair("A man [SEP] is running", "A man"), Pair("A man ( zzz ) is running", "A man")]
    np.testing.assert_allclose(*ours(tiny("bart"), pairs), atol=1e-6)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("kind", ["deberta-v2", "bert"])
def test_a_gpu_agrees_with_the_cpu(kind, tiny, sample_test):
    expected = ours(tiny(kind), sample_test, device="cpu")
    np.testing.assert_allclose(ours(tiny(kind), sample_test, device="cuda"), expected, atol=1e-3)
