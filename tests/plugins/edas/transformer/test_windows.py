"""Long texts and hypotheses are read to the end, in whole sentences."""

from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_plugins.edas.transformer.checkpoint import Checkpoint
from eop_plugins.edas.transformer.sentences import sentences
from eop_plugins.edas.transformer.windows import Chunker
from eop_py import EopError

LIMIT = 62
sentence_lengths = st.lists(st.integers(1, 90), min_size=1, max_size=12)


@pytest.fixture(scope="module")
def chunker(tiny):
    return Chunker(Checkpoint.find(tiny(), "main").tokenizer(), LIMIT, window=20)


def prose(lengths):
    return " ".join("The" + " dog" * length + "." for length in lengths)


def chunks(chunker, text, hypothesis):
    return chunker.chunks([SimpleNamespace(text=text, hypothesis=hypothesis)])[0]


@given(text=sentence_lengths.map(prose), hypothesis=sentence_lengths.map(prose))
def test_every_window_fits_and_nothing_is_lost(chunker, text, hypothesis):
    passages, claims = chunks(chunker, text, hypothesis)
    assert all(len(chunker.join(p, c).tokens) <= LIMIT for p in passages for c in claims)
    for whole, parts in ((text, passages), (hypothesis, claims)):
        covered = {at for part in parts for at in range(*part.place)}
        assert all(at in covered for at, letter in enumerate(whole) if letter != " ")
        for part in parts:
            written = whole[slice(*part.place)]
            assert chunker.tokenizer.encode(written, add_special_tokens=False).ids == part.tokens


@given(text=st.lists(st.integers(1, 20), min_size=8, max_size=30).map(prose))
def test_passages_are_whole_sentences_and_overlap(chunker, text):
    places = [passage.place for passage in chunks(chunker, text, "A dog").passages]
    assert len(places) > 1
    assert all(text[start:end].startswith("The") and text[end - 1] == "." for start, end in places)
    assert all(before[0] < after[0] < before[1] for before, after in pairwise(places))


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee met J. Smith of Acme Inc. in the U.S. Senate.", "It isn't.", "Why?"],
        ['She said "Stop!"', "He paid 3.50 on Jan. 15 for approx. two."],
        ["Am 3. Oktober regnete es.", "Übermorgen nicht."],
        ["all in lower case.", "still two sentences"],
        ["下雨了。", "我们在家。"],
        ["?!"],
    ],
)
def test_sentences_are_found_without_a_parser(expected):
    text = " ".join(expected).replace("。 ", "。")
    assert [text[start:end] for start, end in sentences(text)] == expected


def test_a_pair_that_would_take_hours_is_refused(tiny):
    eda = {"type": "transformer", "checkpoint": str(tiny())}
    with pytest.raises(EopError, match="limit is 20,000"):
        eop_py.Recognizer.from_config({"eda": eda}).decide(prose([9] * 900), prose([8] * 900))
