"""Our probabilities are those that transformers gives, on the fast path and off it."""

import json
import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer

import eop_py
from eop_plugins.edas.transformer import reading
from eop_plugins.edas.transformer.passages import Chunker
from eop_py import EopError, Pair
from eop_py.toolkit.neural.batching import Batch
from eop_py.toolkit.neural.hardware import Hardware

OUTPUTS = ("neutral", "entailment", "contradiction")
WITH_SEGMENTS = ("bert", "electra", "fnet")
WITHOUT_SEGMENTS = (
    "deberta-v2",
    "roberta",
    "albert",
    "distilbert",
    "bart",
    "gpt2",
    "llama",
    "xlnet",
)
LONG = Pair("A man is playing a guitar , " * 6, "The dog is not running in the park")


def ours(folder, pairs, **options):
    eda = {"type": "transformer", "checkpoint": str(folder), "precision": "float32"} | options
    decisions = eop_py.Recognizer.from_config({"eda": eda}).predict(pairs)
    return np.array(
        [[decision.probabilities[label] for label in OUTPUTS] for decision in decisions]
    )


def reference(folder, pairs, segments=False):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).eval()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    rows = []
    for pair in pairs:
        encoded = tokenizer.encode(pair.text, pair.hypothesis)
        given = {"input_ids": torch.tensor([encoded.ids])}
        if segments:
            given["token_type_ids"] = torch.tensor([encoded.type_ids])
        rows.append(model(**given).logits.softmax(1)[0].tolist())
    return np.array(rows)


@pytest.mark.parametrize("kind", [*WITH_SEGMENTS, *WITHOUT_SEGMENTS])
def test_a_padded_batch_equals_the_reference_on_each_pair_alone(kind, tiny, sample_test):
    pairs = [*sample_test[:12], LONG]
    segments = kind in WITH_SEGMENTS
    expected = reference(tiny(kind), pairs, segments)
    assert expected.std(axis=0).min() > 1e-3
    np.testing.assert_allclose(ours(tiny(kind), pairs), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("bert", {}),
        ("bert", {"padding_side": "left"}),
        ("bert", {"model_input_names": ["input_ids", "token_type_ids", "attention_mask"]}),
        ("bert", {"model_input_names": ["input_ids"]}),
        ("xlnet", {}),
        ("xlnet", {"model_input_names": ["input_ids", "token_type_ids", "attention_mask"]}),
        ("gpt2", {"padding_side": "left"}),
    ],
    ids=str,
)
def test_the_tokenizer_says_what_the_network_is_given(kind, settings, tiny, altered, sample_test):
    folder, pairs = altered(tiny(kind)), [*sample_test[:8], LONG]
    settings = {"tokenizer_class": "PreTrainedTokenizerFast"} | settings
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).eval()
    given = (tokenizer(pair.text, pair.hypothesis, return_tensors="pt") for pair in pairs)
    expected = [model(**one).logits.softmax(1)[0].tolist() for one in given]
    np.testing.assert_allclose(ours(folder, pairs), expected, atol=1e-5)


@pytest.mark.parametrize("kind", ["deberta-v2", "xlnet"])
def test_batches_run_between_the_parts_that_are_tokenised(kind, tiny, sample_test, monkeypatch):
    steps, questions, batch_of = [], Chunker.questions, Batch.of
    monkeypatch.setattr(Chunker, "questions", lambda *a: steps.append("t") or questions(*a))
    monkeypatch.setattr(Batch, "of", lambda *a: steps.append("b") or batch_of(*a))
    monkeypatch.setattr(Hardware, "batch_tokens", 100)
    monkeypatch.setattr(reading, "_PART_CHARACTERS", 700)
    monkeypatch.setattr(reading, "_PARTS_IN_A_RUN", 3)
    pairs = [*sample_test, LONG, Pair(sample_test[0].text, "A dog is running")]
    np.testing.assert_allclose(ours(tiny(kind), pairs), reference(tiny(kind), pairs), atol=1e-5)
    assert re.match("(tb+){4}", "".join(steps))


@pytest.mark.parametrize(("gigabytes", "tokens"), [(4, 2048), (16, 8192), (80, 8192)])
def test_a_gpus_memory_sizes_its_batches(gigabytes, tokens, monkeypatch):
    properties = SimpleNamespace(total_memory=gigabytes * 2**30)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: properties)
    assert Hardware(torch.device("cuda"), torch.bfloat16, 1).batch_tokens == tokens


def test_a_decoder_needs_no_padding_token(tiny, altered, sample_test):
    folder = altered(tiny("gpt2"), pad_token_id=None)
    np.testing.assert_allclose(ours(folder, sample_test), reference(folder, sample_test), atol=1e-5)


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


@pytest.mark.parametrize(
    ("features", "precision"),
    [({"sse2"}, "float32"), ({"avx2", "fma", "avx512bf16", "amx-bf16"}, "bfloat16")],
)
def test_auto_takes_what_the_cpu_computes_in(features, precision, tiny, sample_test, monkeypatch):
    monkeypatch.setattr("eop_py.toolkit.neural.processor.FEATURES", features)
    chosen = ours(tiny(), sample_test, device="cpu", precision="auto")
    assert (chosen == ours(tiny(), sample_test, device="cpu", precision=precision)).all()


def test_bfloat16_stays_near_float32(tiny, sample_test):
    exact = ours(tiny(), sample_test, device="cpu")
    rounded = ours(tiny(), sample_test, device="cpu", precision="bfloat16")
    assert 0 < abs(rounded - exact).max() < 0.05


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.parametrize("precision", ["auto", "float32"])
def test_a_used_recognizer_works_in_a_forked_pool(precision, tiny):
    folder = tiny(hidden_size=128, pooler_hidden_size=128, intermediate_size=256)
    script = f"""
import multiprocessing, torch, eop_py
torch.set_num_threads(2)
eda = dict(type="transformer", checkpoint={str(folder)!r}, precision={precision!r}, device="cpu")
recognizer = eop_py.Recognizer.from_config(dict(eda=eda), jobs=2)
def labels(word):
    pairs = [("A man is running " * n, word) for n in range(1, 13)] * 3
    return [decision.label for decision in recognizer.predict(pairs)]
expected = [labels("dog"), labels("guitar")]
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map_async(labels, ["dog", "guitar"]).get(60) == expected
"""
    subprocess.run([sys.executable, "-c", script], check=True)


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
