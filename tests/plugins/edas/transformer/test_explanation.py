"""With a tiny checkpoint, whose answers are random."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import eop_py

WORDS = [
    "A",
    "man",
    "dog",
    "is",
    "not",
    "running",
    "the",
    "isn't",
    "🐕",
    "$3.50",
    "北京",
    ",",
    ".",
    "?",
]
SIDES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=80).map(" ".join)


@pytest.fixture(scope="module")
def recognizer(tiny):
    eda = {"type": "transformer", "checkpoint": str(tiny()), "precision": "float32"}
    return eop_py.Recognizer.from_config({"eda": eda})


@given(text=SIDES, hypothesis=SIDES)
def test_any_pair_gets_a_mark_and_words_are_quoted_from_their_offsets(recognizer, text, hypothesis):
    assume(eop_py.has_words(text) and eop_py.has_words(hypothesis) and text != hypothesis)
    why = recognizer.decide(text, hypothesis, explain=True).explanation
    assert any(item.text or item.hypothesis for item in why.evidence if not item.background)
    for item in why.evidence:
        if item.kind == "words":
            side, places = (
                (why.hypothesis, item.hypothesis) if item.hypothesis else (why.text, item.text)
            )
            assert all(f"“{side[start:end]}”" in item.description for start, end in places)
