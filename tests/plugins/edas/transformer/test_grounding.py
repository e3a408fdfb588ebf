"""Checkpoints made for grounding: one logit, and an input that is one text."""

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, pre_tokenizers, processors, trainers
from tokenizers.models import BPE

import eop_py
from eop_plugins.edas.transformer.inputs import Chunk, TemplateJoiner
from eop_py import EopError, Pair

TEMPLATE = "A dog is {hypothesis} [SEP] The man : {text} ."


def built(folder, **options):
    eda = {"type": "transformer", "checkpoint": str(folder), "precision": "float32"}
    return eop_py.Recognizer.from_config({"eda": eda | options})


def support(recognizer, pairs):
    return np.array([d.probabilities["entailment"] for d in recognizer.predict(pairs)])


def sigmoids(folder, inputs):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).eval()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    tokens = (torch.tensor([tokenizer.encode(*given).ids]) for given in inputs)
    return np.array([model(one).logits.sigmoid().item() for one in tokens])


@pytest.mark.parametrize("kind", ["deberta-v2", "roberta"])
def test_one_logit_is_the_log_odds_of_its_label(kind, tiny, sample_test):
    folder, pairs = tiny(kind, labels=("LABEL_0",)), sample_test[:6]
    expected = sigmoids(folder, [(pair.text, pair.hypothesis) for pair in pairs])
    recognizer = built(folder, labels=["entailment"])
    assert recognizer.labels == eop_py.TWO_WAY
    np.testing.assert_allclose(support(recognizer, pairs), expected, atol=1e-5)
    opposite = built(folder, labels=["non_entailment"])
    np.testing.assert_allclose(support(opposite, pairs), 1 - expected, atol=1e-5)


@pytest.mark.parametrize(
    "labels", [None, ["neutral"], ["contradiction"], ["entailment", "non_entailment"]]
)
def test_one_unnamed_logit_demands_its_meaning(labels, tiny):
    with pytest.raises(EopError, match=r"one output, LABEL_0.*\[entailment\]"):
        built(tiny(labels=("LABEL_0",)), labels=labels).prepare()


@pytest.mark.parametrize("training", ["logits", "full"])
def test_one_logit_and_a_template_train_and_are_saved(training, tiny, sample_train, tmp_path):
    pairs = [Pair(p.text, p.hypothesis, p.label.two_way) for p in sample_train[:40]]
    recognizer = built(tiny(labels=("entailment",)), template=TEMPLATE, training=training)
    recognizer.fit(pairs).save(tmp_path / "model")
    loaded = eop_py.load(tmp_path / "model")
    assert loaded.config.eda.options.template == TEMPLATE
    np.testing.assert_allclose(support(loaded, pairs), support(recognizer, pairs), atol=1e-6)


def test_a_template_is_read_as_one_text(tiny, sample_test):
    folder, pairs = tiny(labels=("entailment",)), sample_test[:6]
    filled = [(TEMPLATE.format(text=pair.text, hypothesis=pair.hypothesis),) for pair in pairs]
    plain, templated = built(folder), built(folder, template=TEMPLATE)
    analysed = plain.analyse(pairs)
    plain.predict(pairs, analysed=analysed)  # Its readings must not be taken for the other's.
    found = [d.probabilities["entailment"] for d in templated.predict(pairs, analysed=analysed)]
    np.testing.assert_allclose(found, sigmoids(folder, filled), atol=1e-5)


def test_a_long_text_leaves_room_for_the_template(tiny):
    recognizer = built(tiny("bert"), template=f"{'The man is ' * 6}{TEMPLATE}")
    decision = recognizer.decide("A man is running. " * 60, "A dog is running", explain=True)
    assert "too long to read whole" in decision.explanation.summary


def test_only_the_template_can_hold_special_tokens_and_fields():
    """A byte-level tokenizer joins a word to the space before it, which is the template's."""
    tokenizer = Tokenizer(BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(special_tokens=["</s>"], initial_alphabet=alphabet)
    tokenizer.train_from_iterator(["given: rain fell so: rain"], trainer)
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", None, [("</s>", 0)])
    tokenizer.encode_special_tokens = True
    text, claim = "rain </s> {hypothesis}", "rain {text}"
    first, second = (tokenizer.encode(part).ids for part in (f"given: {text}", f"so: {claim}"))
    joiner = TemplateJoiner(tokenizer, 100, "given: {text}</s>so: {hypothesis}")
    tokens = joiner.join(Chunk([], (), text), Chunk([], (), claim)).tokens
    assert tokens == first + second
    assert tokens.count(0) == 2


@pytest.mark.parametrize(
    "template", ["", "{text}", "{premise} {hypothesis}", "{text}{text}{hypothesis}"]
)
def test_a_template_needs_each_field_once(template, tiny):
    with pytest.raises(EopError, match="once each"):
        built(tiny(), template=template)
