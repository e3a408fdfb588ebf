import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import Analysis, Context, Knowledge, Lexicon, Options, Token, Word, canonical_spelling
from eop_py.testing import check_knowledge
from eop_py.toolkit.phrases import find_phrases


class WordsOnly(Knowledge):
    def relate(self, pairs):
        relation = eop_py.Relation(eop_py.RelationKind.SYNONYM, "toy")
        return [[relation] if pair == (Word("tv"), Word("television")) else [] for pair in pairs]


class Listed(WordsOnly):
    entries = ("credit card", "one two three four five six seven")

    def phrases(self, candidates):
        return [candidate for candidate in candidates if candidate in self.entries]


class Eager(WordsOnly):
    def phrases(self, candidates):
        return ["credit card"]


def lexicon(*entries):
    resource = Listed(Options(), Context())
    resource.entries = entries
    return Lexicon([resource])


def found(analysis, knowledge):
    (phrases,) = find_phrases([analysis], knowledge)
    return [(p.word.lemma, p.quote(analysis), analysis.tokens[p.head].word) for p in phrases]


def unparsed(analysis):
    return Analysis(tuple(token._replace(head=-1, dep="") for token in analysis.tokens))


@pytest.mark.parametrize("written", ["Wi-Fi", "wi_fi", " wi \t fi", "wi\u2011fi", "wi - fi"])
def test_a_phrase_has_one_canonical_spelling(written):
    assert canonical_spelling(written) == "wi fi"


def test_the_canonical_spelling_has_straight_apostrophes():
    assert canonical_spelling("Driver\u2019s Licence") == "driver's licence"


@pytest.mark.parametrize("view", [lambda analysis: analysis, unparsed], ids=["parsed", "tagged"])
@pytest.mark.parametrize(
    ("text", "entry", "quote", "head"),
    [
        ("She has two credit cards.", "credit card", "credit cards", "cards"),
        ("She has a (Credit-Card).", "credit card", "Credit-Card", "Card"),
        ("He wore running shoes.", "running shoe", "running shoes", "shoes"),
        ("He wore running shoes.", "running shoes", "running shoes", "shoes"),
        ("They signed the bills of sale.", "bill of sale", "bills of sale", "bills"),
        ("The king passed away.", "pass away", "passed away", "passed"),
        ("The king passed away.", "passed away", "passed away", "passed"),
        ("She turned the old lamp off.", "turn off", "turned off", "turned"),
        ("He gave his books away.", "give away", "gave away", "gave"),
        ("The boxer threw in the towel.", "throw in the towel", "threw in the towel", "threw"),
        ("The hotel has wi-fi.", "wi fi", "wi-fi", "fi"),
        ("The hotel has wi-fi.", "wifi", "wi-fi", "fi"),
        ("He has Crohn's disease.", "crohn's disease", "Crohn's disease", "disease"),
        ("He has Crohn\u2019s disease.", "crohn's disease", "Crohn\u2019s disease", "disease"),
        ("She lost the Wi-Fi passwords.", "wifi password", "Wi-Fi passwords", "passwords"),
        ("The juice has vitamin C.", "vitamin c", "vitamin C.", "C."),
        ("They found a B&B.", "b&b", "B&B.", "B&B."),
        ("The king died.", "died", "died", "died"),
    ],
)
def test_a_phrase_is_found_however_it_is_written(parse, view, text, entry, quote, head):
    assert found(view(parse(text)), lexicon(entry)) == [(entry, quote, head)]


@pytest.mark.parametrize("view", [lambda analysis: analysis, unparsed], ids=["parsed", "tagged"])
@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("He took the credit. Cards came later.", "credit card"),
        ("He took the credit - cards came later.", "credit card"),
        ("We offer credit, cards and loans.", "credit card"),
        ("She put the cup on the shelf.", "put on"),
        ("They set up a tent.", "setup"),
        ("The striker will re-sign today.", "resign"),
        ("The dog barked.", "dog"),
        ("It was -5 degrees.", "5"),
        ("It was -5 degrees.", "5 degrees"),
    ],
)
def test_words_that_only_look_like_a_phrase_are_left(parse, view, text, entry):
    assert found(view(parse(text)), lexicon(entry)) == []


def test_phrases_overlap_and_point_at_their_words(parse):
    text = "They shut the credit card fraud down."
    analysis = parse(text)
    (phrases,) = find_phrases([analysis], lexicon("credit card", "card fraud", "shut down"))
    assert [[text[a:b] for a, b in phrase.places(analysis)] for phrase in phrases] == [
        ["shut", "down"],
        ["credit card"],
        ["card fraud"],
    ]
    assert [phrase.word.pos for phrase in phrases] == ["VERB", "NOUN", "NOUN"]


def test_a_german_verb_is_joined_to_its_prefix(universal):
    _, analysis = universal(
        "Wir/PRON/PPER/nsubj/1 rufen/VERB/VVFIN/root/-1 ihn/PRON/PPER/obj/1 "
        "an/ADP/PTKVZ/compound:prt/1",
        language="de",
    )
    assert found(analysis, lexicon("anrufen")) == [("anrufen", "rufen an", "rufen")]


def test_a_word_that_is_tagged_as_punctuation_is_found_without_that_tag():
    tokens = Token(".NET", 0, 4, ".net", "PUNCT"), Token("!", 5, 6, "!", "PUNCT")
    (phrases,) = find_phrases([Analysis(tokens)], lexicon(".net", "!"))
    assert [phrase.word for phrase in phrases] == [Word(".net")]


def test_a_dash_on_the_first_word_does_not_hide_a_phrase():
    tokens = Token("-at", 0, 3, "-at", "ADP"), Token("once", 4, 8, "once", "ADV")
    assert found(Analysis(tokens), lexicon("at", "at once")) == [("at once", "-at once", "once")]


def test_a_resource_without_phrases_finds_none(parse):
    knowledge = Lexicon([WordsOnly(Options(), Context())])
    assert found(parse("She has a credit card."), knowledge) == []


WORDS = st.sampled_from("abc")


@given(st.lists(WORDS, max_size=12), st.sets(st.lists(WORDS, min_size=2, max_size=6).map(" ".join)))
def test_every_occurrence_of_every_entry_is_found(words, entries):
    tokens = (Token(word, 2 * at, 2 * at + 1, word, "NOUN") for at, word in enumerate(words))
    (phrases,) = find_phrases([Analysis(tuple(tokens))], lexicon(*entries))
    assert [phrase.tokens for phrase in phrases] == [
        tuple(range(start, stop))
        for start in range(len(words))
        for stop in range(start + 1, len(words) + 1)
        if " ".join(words[start:stop]) in entries
    ]


def test_the_conformance_check_covers_phrases():
    related = [(Word("tv"), Word("television"))]
    check_knowledge(f"{__name__}:WordsOnly", related=related)
    check_knowledge(f"{__name__}:Listed", related=related, phrases=["Credit-Card"])
    for name, phrases, promise in [
        ("WordsOnly", ["credit card"], "knows the phrases"),
        ("Eager", [], "asked about"),
        ("Listed", Listed.entries, "longest_phrases"),
    ]:
        with pytest.raises(AssertionError, match=promise):
            check_knowledge(f"{__name__}:{name}", related=related, phrases=phrases)
