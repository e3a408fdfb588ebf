from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import eop_py
from eop_py import Analysis, Pair, Span, Token
from eop_py.core.roles import SCHEMES
from eop_py.toolkit.constituents import project, with_heads

TAGS = ["NOUN", "VERB", "AUX", "ADP", "ADJ", "ADV", "NUM", "PRON", "PART", "PUNCT"]


def written(scheme, words):
    """From "word/POS/head/relation", with heads counted from 1."""
    tokens = []
    for entry in words.split():
        word, pos, head, dep = entry.split("/")
        tokens.append(Token(word, 0, 0, word.lower(), pos, pos, int(head) - 1, dep))
    return Analysis(tuple(tokens), scheme=scheme)


def bracketed(analysis):
    parts = [token.word for token in analysis.tokens]
    for span in reversed(analysis.constituents):
        parts[span.start] = f"({span.label} {parts[span.start]}"
        parts[span.end - 1] += ")"
    return " ".join(parts)


def projected(analysis):
    return replace(analysis, constituents=project(analysis))


def leaves(analysis):
    """Walks the phrases as a tree, which fails if they cross or are out of order."""
    found, ends = [], [len(analysis.tokens)]
    for span in (*analysis.constituents, None):
        while len(found) < (span.start if span else len(analysis.tokens)):
            found.append(analysis.tokens[len(found)])
            while len(ends) > 1 and ends[-1] == len(found):
                ends.pop()
        if span:
            assert len(found) == span.start <= span.head < span.end <= ends[-1]
            ends.append(span.end)
    assert len(ends) == 1
    return tuple(found)


@st.composite
def any_parse(draw):
    """Any forest over the words, so mostly one with crossing arcs."""
    scheme = draw(st.sampled_from(sorted(SCHEMES)))
    labels = sorted({label.partition("/")[0] for label in SCHEMES[scheme]})
    order = draw(st.permutations(range(draw(st.integers(0, 14)))))
    tokens = {}
    for rank, index in enumerate(order):
        head = draw(st.sampled_from([*order[:rank], -1]))
        pos, tag = draw(st.sampled_from(TAGS)), draw(st.sampled_from(["WP", "VB", "NN"]))
        dep = draw(st.sampled_from(labels))
        tokens[index] = Token(f"w{index}", index, index + 1, "w", pos, tag, head, dep)
    return Analysis(tuple(tokens[index] for index in sorted(tokens)), scheme=scheme)


@settings(max_examples=300)
@given(any_parse())
def test_the_leaves_are_the_tokens(analysis):
    assert leaves(projected(analysis)) == analysis.tokens


@pytest.mark.parametrize(
    ("scheme", "words"),
    [
        (
            "clearnlp",
            "Ann/PROPN/2/nsubj is/AUX/0/ROOT mayor/NOUN/2/attr of/ADP/3/prep "
            "Rome/PROPN/4/pobj ./PUNCT/2/punct",
        ),
        (
            "ud",
            "Ann/PROPN/3/nsubj is/AUX/3/cop mayor/NOUN/0/root of/ADP/5/case "
            "Rome/PROPN/3/nmod ./PUNCT/3/punct",
        ),
        (
            "tiger",
            "Ann/PROPN/2/sb is/AUX/0/ROOT mayor/NOUN/2/pd of/ADP/3/mnr "
            "Rome/PROPN/4/nk ./PUNCT/2/punct",
        ),
    ],
)
def test_every_scheme_gives_the_same_phrases_and_semantic_heads(scheme, words):
    analysis = projected(written(scheme, words))
    assert bracketed(analysis) == "(S (NP Ann) (VP is (NP (NP mayor) (PP of (NP Rome)))) .)"
    heads = {span.label: analysis.tokens[span.head].word for span in analysis.constituents}
    assert (heads["S"], heads["PP"]) == ("mayor", "Rome")


@pytest.mark.parametrize(
    ("scheme", "links"),
    [
        ("clearnlp", ["1/punct", "1/conj", "3/cc", "3/conj"]),
        ("ud", ["3/punct", "1/conj", "5/cc", "1/conj"]),
        ("tiger", ["1/punct", "1/cj", "3/cd", "4/cj"]),
    ],
)
def test_every_scheme_gives_the_same_coordination(scheme, links):
    words = "cats/NOUN/0/root ,/PUNCT/{} dogs/NOUN/{} and/CCONJ/{} hens/NOUN/{}".format(*links)
    assert bracketed(projected(written(scheme, words))) == "(NP cats , dogs and hens)"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "The firm said that it has sold a piece of land.",
            "(S (NP The firm) (VP said (SBAR that (S (NP it) (VP has (VP sold "
            "(NP (NP a piece) (PP of (NP land)))))))) .)",
        ),
        (
            "de",
            "Die Firma hat ein Werk verkauft.",
            "(S (NP Die Firma) (VP hat (VP (NP ein Werk) verkauft)) .)",
        ),
    ],
)
def test_spacy_gives_treebank_phrases(language, text, expected):
    config = {"language": language, "eda": "placeholder_kernel", "knowledge": []}
    (pair,) = eop_py.Recognizer.from_config(config).analyse([Pair(text, text)])
    assert bracketed(pair.t) == expected


def test_a_very_deep_parse_is_projected():
    chain = " ".join(f"says/VERB/{head}/ccomp" for head in range(3000))
    analysis = projected(written("clearnlp", chain))
    assert len(analysis.constituents) >= 3000
    assert leaves(analysis) == analysis.tokens


def test_a_parsers_phrases_get_their_highest_word_as_head():
    analysis = written(
        "ud", "Ann/PROPN/2/nsubj lives/VERB/0/root in/ADP/5/case old/ADJ/5/amod Rome/PROPN/2/obl"
    )
    spans = [Span(0, 5, "S"), Span(0, 1, "NP"), Span(1, 5, "VP"), Span(2, 5, "PP")]
    assert [span.head for span in with_heads(analysis, spans)] == [1, 0, 1, 4]
