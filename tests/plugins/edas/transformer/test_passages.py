"""Each sentence of a hypothesis is read against the part of the text that bears on it."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_plugins.edas.transformer.passages import Chunker
from eop_py import EopError
from eop_py.toolkit.neural.checkpoint import Checkpoint

LIMIT = 62
sentence_lengths = st.lists(st.integers(1, 90), min_size=1, max_size=12)


@pytest.fixture(scope="module")
def chunker(tiny):
    return Chunker(Checkpoint.find(tiny(), "main").tokenizer(), LIMIT, 20, None, "en")


def prose(lengths):
    return " ".join("The" + " dog" * length + "." for length in lengths)


def questions(chunker, text, hypothesis):
    return chunker.questions([SimpleNamespace(text=text, hypothesis=hypothesis)])[0]


@given(text=sentence_lengths.map(prose), hypothesis=sentence_lengths.map(prose))
def test_every_reading_fits_and_all_of_the_hypothesis_is_read(chunker, text, hypothesis):
    asked = questions(chunker, text, hypothesis)
    assert all(len(chunker.join(*each).tokens) <= LIMIT and each.passage.tokens for each in asked)
    claims = [hypothesis[slice(*each.claim.places[0])] for each in asked]
    assert claims == [each.claim.text for each in asked]
    assert "".join(claims).replace(" ", "") == hypothesis.replace(" ", "")


@given(before=sentence_lengths.map(prose), after=sentence_lengths.map(prose))
@pytest.mark.parametrize("opening", ["", "``` ", "# ", "<!-- ", "[1]: "])
def test_the_sentence_that_covers_a_claim_is_found_anywhere(chunker, opening, before, after):
    text = f"{opening}{before} A man is running. {after}"
    ((passage, _),) = questions(chunker, text, "A man runs")
    assert "A man is running." in passage.text
    assert any("A man is running." in text[start:end] for start, end in passage.places)


def test_a_question_stays_with_its_answer_and_marks_with_their_sentence(chunker):
    asked = questions(chunker, "A dog", "Is it a dog? No. It is a man. 🙂")
    assert [each.claim.text for each in asked] == ["Is it a dog? No.", "It is a man. 🙂"]


def test_a_pair_that_would_take_hours_is_refused(tiny):
    eda = {"type": "transformer", "checkpoint": str(tiny())}
    with pytest.raises(EopError, match="limit is 20,000"):
        eop_py.Recognizer.from_config({"eda": eda}).decide("A dog.", prose([1] * 20_001))
