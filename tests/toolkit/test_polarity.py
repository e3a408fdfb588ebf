import re

import pytest

from eop_py import Analysis, Token
from eop_py.toolkit.polarity import Polarity, polarities

MARKS = {"↑": Polarity.UPWARD, "↓": Polarity.DOWNWARD, "=": Polarity.NEITHER}


def marked(analysis):
    words = (token.word for token in analysis.tokens)
    return dict(zip(words, polarities(analysis), strict=True))


def assert_marks(analysis, written):
    expected = {word: MARKS[mark] for word, mark in re.findall(r"(\w+)([↑↓=])", written)}
    assert expected
    assert {word: marked(analysis)[word] for word in expected} == expected


@pytest.mark.parametrize(
    "written",
    [
        "Some companies↑ pay↑ dividends↑.",
        "All companies↓ pay↑ dividends↑.",
        "No companies↓ pay↓ dividends↓.",
        "Few companies↓ pay↓ dividends↓.",
        "A few companies↑ pay↑ dividends↑.",
        "Most companies= pay↑ dividends↑.",
        "Exactly two companies= paid= dividends=.",
        "At most two companies↓ paid↓ dividends↓.",
        "At least two companies↑ paid↑ dividends↑.",
        "Fewer than two companies↓ paid↓ dividends↓.",
        "No fewer than two companies↑ paid↑ dividends↑.",
        "Not all companies↑ pay↓ dividends↓.",
        "The company↑ did not pay↓ dividends↓.",
        "The company↑ paid↓ no dividends↓ yesterday↓.",
        "The company↑ rarely pays↓ dividends↓.",
        "If it rains↓ hard↓, we will stay↑ in a hotel↑.",
        "He left↑ without a coat↓.",
        "He left↑ with no coat↓.",
        "She refused to eat↓ meat↓.",
        "She forgot to buy↓ milk↓.",
        "She forgot that she had milk↑.",
        "He is too poor to buy↓ a car↓.",
        "He has little money↓.",
        "He has a little money↑.",
        "She is the tallest girl=.",
        "No student↓ left↓ without a pen↑.",
        "Every student↓ who read↑ no books↑ passed↑.",
        "No student↓ failed↓ to read↑ every book↓.",
        "It is not true that nobody came↑.",
        "Tom did not sing↓, but Mary danced↑.",
        "Tom bought no apples↓ and Mary left↑.",
        "The man who did not sing↓ bought↑ a car↑.",
        "He stopped eating meat↓.",
        "He stopped to buy meat↑.",
        "It is too dark to read maps↓.",
        "He is not old enough to buy beer↓.",
        "Never leave fires↓ alone, and please use caution=.",
        "He stopped a car↑.",
        "He is as strong as a horse=.",
        "He works as a waiter↑.",
        "Every dog↓ that has no collar↑ barks.",
        "Any dog↓ can swim↑.",
        "He did not see any dogs↓.",
        "Small birds= sing↑ songs↑.",
        "Did he buy= a car=?",
        "He did not come↓. She bought↑ a car↑.",
    ],
)
def test_operators_and_their_composition(parse, written):
    assert_marks(parse(re.sub("[↑↓=]", "", written)), written)


@pytest.mark.parametrize(
    ("parsed", "written"),
    [
        (
            "No/DET/DT/det/1 dog/NOUN/NN/nsubj/3 is/AUX/VBZ/cop/3 happy/ADJ/JJ/root/-1",
            "dog↓ happy↓",
        ),
        (
            "Tom/PROPN/NNP/nsubj/4 is/AUX/VBZ/cop/4 not/PART/RB/advmod/4 a/DET/DT/det/4 "
            "doctor/NOUN/NN/root/-1",
            "Tom↑ doctor↓",
        ),
        (
            "Tom/PROPN/NNP/nsubj/3 is/AUX/VBZ/cop/3 no/DET/DT/det/3 friend/NOUN/NN/root/-1 "
            "of/ADP/IN/case/5 cats/NOUN/NNS/nmod/3",
            "Tom↑ friend↓ cats↓",
        ),
        (
            "Nobody/PRON/NN/nsubj/1 left/VERB/VBD/root/-1 without/ADP/IN/case/4 a/DET/DT/det/4 "
            "coat/NOUN/NN/obl/1",
            "left↓ coat↑",
        ),
        (
            "Few/ADJ/JJ/nsubj/4 of/ADP/IN/case/3 the/DET/DT/det/3 dogs/NOUN/NNS/nmod/0 "
            "barked/VERB/VBD/root/-1",
            "dogs↓ barked↓",
        ),
        (
            "At/ADP/IN/case/1 most/ADJ/JJS/nmod/2 two/NUM/CD/nummod/3 dogs/NOUN/NNS/nsubj/4 "
            "barked/VERB/VBD/root/-1",
            "dogs↓ barked↓",
        ),
        (
            "If/SCONJ/IN/mark/3 Tom/PROPN/NNP/nsubj/3 is/AUX/VBZ/cop/3 ill/ADJ/JJ/advcl/5 "
            "we/PRON/PRP/nsubj/5 stay/VERB/VBP/root/-1",
            "ill↓ stay↑",
        ),
        (
            "Tom/PROPN/NNP/nsubj/1 spoke/VERB/VBD/root/-1 to/ADP/IN/case/4 no/DET/DT/det/4 "
            "doctor/NOUN/NN/obl/1",
            "Tom↑ spoke↓ doctor↓",
        ),
        (
            "Tom/PROPN/NNP/nsubj/1 left/VERB/VBD/root/-1 with/ADP/IN/case/4 no/DET/DT/det/4 "
            "coat/NOUN/NN/obl/1",
            "left↑ coat↓",
        ),
    ],
)
def test_universal_dependencies(universal, parsed, written):
    assert_marks(universal(parsed)[1], written)


def test_a_language_without_an_inventory_has_its_negation(universal):
    parsed = "Ugo/PROPN/SP/nsubj/2 non/ADV/BN/advmod/2 mangia/VERB/V/root/-1 carne/NOUN/S/obj/2"
    assert_marks(universal(parsed, "it")[1], "Ugo↑ mangia↓ carne↓")


def test_no_words_have_no_polarities():
    assert polarities(Analysis()) == ()


@pytest.mark.parametrize("depth", [1000, 1001])
def test_a_very_deep_tree(depth):
    tokens = []
    for level in range(depth):
        tokens.append(Token("not", 0, 0, "not", "PART", "RB", 2 * level + 1, "advmod"))
        tokens.append(Token("try", 0, 0, "try", "VERB", "VB", 2 * level - 1, "xcomp"))
    found = polarities(Analysis(tuple(tokens)))
    assert found[1:6:2] == (Polarity.DOWNWARD, Polarity.UPWARD, Polarity.DOWNWARD)
    assert found[-1] is (Polarity.DOWNWARD if depth % 2 else Polarity.UPWARD)
