import numpy as np
import pytest

from eop_py import Recognizer

NEGATED = ("The boy is playing the piano", "The boy is not playing the piano")


@pytest.fixture(scope="module", params=["adarte_sample.yaml", "adarte_plus_sick.yaml"])
def recognizer(request, sample_train):
    return Recognizer.from_config(request.param).fit(sample_train)


def explain(recognizer, *pair):
    return recognizer.decide(*pair, explain=True).explanation


def test_the_edit_that_decided_comes_first_and_points_at_its_word(recognizer):
    explanation = explain(recognizer, *NEGATED)
    top = explanation.evidence[0]
    assert top.description == "insert not (neg)"
    assert top.weight > 0.3
    assert [explanation.hypothesis[slice(*place)] for place in top.hypothesis] == ["not"]


def test_a_link_names_its_resource_and_relation(recognizer):
    evidence = explain(recognizer, "The girl is singing", "The boy is singing").evidence
    linked = [(item.description, item.source) for item in evidence if item.source]
    assert linked == [("replace girl (nsubj) → boy (nsubj)", "WordNet antonym")]


def cut(text, places):
    for start, end in places:
        text = text[:start] + text[end:]
    return text


def test_removing_the_top_evidence_moves_the_probability_more_than_a_random_one(
    recognizer, sample_test
):
    """The words are cut from the texts, which are then parsed and decided afresh."""
    draw = np.random.default_rng(0)
    top, other = [], []
    for decision in recognizer.predict(sample_test, explain=True):
        why = decision.explanation
        for moves, index in ((top, 0), (other, draw.integers(len(why.evidence)))):
            item = why.evidence[index]
            again = recognizer.decide(
                cut(why.text, item.text), cut(why.hypothesis, item.hypothesis)
            )
            moves.append(abs(decision.confidence - again.probabilities[decision.label]))
    assert np.mean(top) > 2 * np.mean(other)


def test_a_long_script_is_explained_in_full(recognizer):
    text = " ".join(f"A dog saw {number} red cats." for number in range(60))
    evidence = explain(recognizer, text, "No dog saw a cat").evidence
    assert sum(len(item.text) for item in evidence) == 360
    assert evidence[0].weight != 0
