"""With the smallest real checkpoint, which is downloaded once."""

import random

import numpy as np
import pytest
import torch
import transformers

import eop_py

XSMALL = "cross-encoder/nli-deberta-v3-xsmall"
FACT = "The old lighthouse on Karsk island was painted green by its keeper."
CLAIM = "The lighthouse was painted green."


def built(**options):
    eda = {"type": "transformer", "checkpoint": XSMALL} | options
    return eop_py.Recognizer.from_config({"eda": eda})


@pytest.fixture(scope="module")
def recognizer():
    return built()


def filler(words, seed=0):
    choose = random.Random(seed).choice
    who = ["The committee", "A local baker", "The night train", "Her cousin", "The orchestra"]
    did = ["arrived late", "waited outside", "drew a large crowd", "was in the news", "set off"]
    when = ["on Monday", "last winter", "after the storm", "during the fair", "before dawn"]
    written = []
    while len(written) < words:
        written += f"{choose(who)} {choose(did)} {choose(when)}.".split()
    return " ".join(written)


def test_it_equals_transformers(sample_test):
    """The long pair reaches the distances that share a position."""
    pairs = [(pair.text, pair.hypothesis) for pair in sample_test[:6]]
    pairs.append((f"{FACT} {filler(230)}", "The keeper of the café was in the news."))
    tokenizer = transformers.AutoTokenizer.from_pretrained(XSMALL)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(XSMALL)
    with torch.inference_mode():
        logits = torch.cat(
            [model(**tokenizer(*pair, return_tensors="pt")).logits for pair in pairs]
        )
    decisions = built(precision="float32", window=500).predict(pairs)
    order = ("contradiction", "entailment", "neutral")
    found = [[decision.probabilities[label] for label in order] for decision in decisions]
    np.testing.assert_allclose(np.log(found), logits.log_softmax(1), atol=2e-3)


def test_evidence_at_the_end_of_5000_words_is_found(recognizer):
    text = f"{filler(5000)} {FACT}"
    decision = recognizer.decide(text, CLAIM, explain=True)
    assert decision.label == "entailment"
    passage, sentence, *_ = decision.explanation.evidence
    assert " [...] ".join(text[start:end] for start, end in passage.text) == passage.description
    assert passage.description.endswith(FACT)
    assert sentence.description == FACT
    assert min(passage.weight, sentence.weight) > 0.5


def test_a_contradiction_is_traced_to_its_passage(recognizer):
    text = f"{filler(300)} {FACT} {filler(300, seed=1)}"
    decision = recognizer.decide(text, "The lighthouse was never painted.", explain=True)
    assert decision.label == "contradiction"
    assert FACT in decision.explanation.evidence[0].description


def test_each_sentence_of_a_hypothesis_needs_its_own_evidence(recognizer):
    text = f"{FACT} {filler(300)} Marta sold her violin to a dentist."
    assert recognizer.decide(text, f"{CLAIM} Marta sold a violin.").label == "entailment"
    false = "Marta never sold her violin."
    decision = recognizer.decide(text, f"{CLAIM} {false}", explain=True)
    assert decision.label == "contradiction"
    why = decision.explanation
    assert why.hypothesis[slice(*why.evidence[0].hypothesis[0])] == false
    verdicts = [piece.description.split()[0] for piece in why.evidence if piece.kind == "claim"]
    assert verdicts == ["entailment", "contradiction"]


def test_a_claim_may_rest_on_two_distant_sentences(recognizer):
    text = f"Marta is the keeper of the lighthouse. {filler(1000)} Marta sold her violin."
    assert recognizer.decide(text, "The lighthouse keeper sold a violin.").label == "entailment"


def test_a_short_hypothesis_gets_a_verdict_for_each_sentence(recognizer):
    decision = recognizer.decide(FACT, f"{CLAIM} Marta sold a violin.", explain=True)
    claims = [piece for piece in decision.explanation.evidence if piece.kind == "claim"]
    assert [piece.description.startswith("entailment") for piece in claims] == [True, False]
    assert decision.label != "entailment"


def test_removing_the_top_sentence_matters_more_than_removing_another(recognizer, sample_test):
    entailed = [pair for pair in sample_test if pair.label == "entailment"][:8]
    choose, top, other = random.Random(0).choice, [], []
    for seed, pair in enumerate(entailed):
        text = f"{filler(12, seed)} {pair.text.rstrip('.')}. {filler(12, seed + 50)}"
        decision = recognizer.decide(text, pair.hypothesis, explain=True)
        found = [piece for piece in decision.explanation.evidence if piece.kind == "sentence"]
        for moves, piece in ((top, found[0]), (other, choose(found))):
            start, end = piece.text[0]
            after = recognizer.decide(text[:start] + text[end:], pair.hypothesis)
            moves.append(decision.confidence - after.probabilities[decision.label])
            assert moves[-1] == pytest.approx(piece.weight, abs=0.05)
    assert np.mean(top) > np.mean(other) + 0.3


def marks(decision):
    """The words that a view marks in the text and in the hypothesis."""
    why = decision.explanation
    shown = [item for item in why.evidence if not item.background]
    return [
        {getattr(why, side)[a:b] for item in shown for a, b in getattr(item, side)}
        for side in ("text", "hypothesis")
    ]


@pytest.mark.parametrize(
    ("text", "hypothesis", "in_text", "in_hypothesis"),
    [
        ("🐈 Ida has two cats.", "🐈 Ida has six cats.", {"two"}, {"six"}),
        ("Ida sold her violin.", "Ida never sold her violin.", set(), {"never"}),
        # Either addition alone makes it neutral.
        ("A girl reads.", "A Danish girl reads to her uncle.", set(), {"Danish", "to her uncle"}),
        ("Ida sold it in May.", "Ida sold it.", {"Ida sold"}, {"Ida sold"}),
    ],
)
def test_a_short_pair_is_traced_to_its_words(recognizer, text, hypothesis, in_text, in_hypothesis):
    assert marks(recognizer.decide(text, hypothesis, explain=True)) == [in_text, in_hypothesis]


def test_what_the_text_says_twice_is_still_marked_once(recognizer):
    text = f"The ferry left at noon. {FACT} Gulls followed it. {CLAIM}"
    in_text, _ = marks(recognizer.decide(text, "The lighthouse is green.", explain=True))
    assert {piece for piece in in_text if piece.endswith(".")} == {FACT}


def test_neutral_is_traced_to_what_the_text_does_not_say(recognizer):
    decision = recognizer.decide(
        "The town voted for a museum.", "The town voted for a Dutch museum.", explain=True
    )
    assert decision.label == "neutral"
    assert marks(decision) == [set(), {"Dutch"}]
