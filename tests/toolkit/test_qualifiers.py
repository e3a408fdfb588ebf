# ruff: noqa: E501
import random

import pytest

import eop_py
from eop_py import AnalysedPair, Analysis, Pair
from eop_py.toolkit.qualifiers import QualifierKind, dropped_qualifiers, qualifier_features

DROPPED = """
We replace the lamp if it flickers. | We replace the lamp. | condition | if it flickers
The gate stays shut unless a guard opens it. | The gate stays shut. | condition | unless a guard opens it
Should the boat be late, we will call you. | We will call you. | condition | Should the boat be late
If the well is dry, we buy water. | The well is dry. | condition | If
You get a key if you pay and you sign the form. | You get a key if you pay. | condition | you sign the form
The sauna is free for residents. | The sauna is free. | limit | for residents
The sauna is free for residents. | The sauna costs nothing. | limit | for residents
Kites are banned in winter. | Kites are banned. | limit | in winter
For tenants, the delay is three days. | The delay is three days. | limit | For tenants
The toll is $4 for vans. | The toll is $4. | limit | for vans
On Saturdays, the ferry leaves at noon. | The ferry leaves at noon. | limit | On Saturdays
Ida and Max own 30 sheep between them. | Ida owns 30 sheep. | restriction | Max
You need a helmet or a cap. | You need a helmet. | hedge | or a cap
Either the fuse or the bulb is damaged. | The fuse is damaged. | hedge | or the bulb
Ida is allowed to ride the horse. | Ida rides the horse. | hedge | allowed to
You need not sign the form. | You must not sign the form. | modality | need not
The van did not leave until dawn. | The van did not leave. | limit | until dawn
Repairs are free. This applies only to new bikes. | Repairs are free. | limit | applies only to new bikes
Size: small; Price: 4 euros. Size: large; Price: 9 euros. | The price is 9 euros. | limit | Size: large
The barn is older than the house. | The barn is old. | limit | than the house
Torn notes cannot be exchanged. | Notes cannot be exchanged. | restriction | Torn
Pensioners get free parking. | Everyone gets free parking. | restriction | Pensioners
He was the first Danish pilot to fly there. | He was the first pilot to fly there. | restriction | Danish
Most owls hunt mice. | Owls hunt mice. | quantifier | Most
The drive takes 50 minutes in heavy traffic. | The drive takes 50 minutes. | limit | in heavy traffic
The lift usually works. | The lift always works. | quantifier | usually
The roof might leak. | The roof leaks. | hedge | might
The farm plans to sell its herd. | The farm sold its herd. | hedge | plans to
Ida almost lost her ring. | Ida lost her ring. | hedge | almost
Ida or Max fed the cat. | Ida fed the cat. | hedge | or Max
Pupils may bring a calculator. | Pupils must bring a calculator. | modality | may
The owner claims that the clock is antique. | The clock is antique. | attribution | claims that
The clerk allegedly forged the deed. | The deed was forged by the clerk. | attribution | allegedly
Has the baker retired? | The baker has retired. | question | Has the baker retired?
"""

KEPT = """
The inn has six rooms for guests. | The inn has six rooms.
On Fridays, Ida plays chess. | Ida plays chess.
Pupils may bring a calculator. | Pupils are allowed to bring a calculator.
No pupil failed to bring a pen. | Every pupil brought a pen.
Ida and Max each own 30 sheep. | Ida owns 30 sheep.
We take coins or notes. | We take coins.
Ida fed the cat in the kitchen on Monday. | Ida fed the cat.
The thief took a ladder, police said. | The thief took a ladder.
Max knows that the roof leaks. | The roof leaks.
Max, who owns a boat, may move. | Max owns a boat.
The roof might leak because the tiles cracked. | The tiles cracked.
The roof might leak. | The roof may leak.
The sauna is free for residents. | The sauna is free for people who live here.
The sauna is free for residents. | The sauna is sometimes free.
The sauna is free for all guests. | The sauna is free.
The sauna is free for residents. Since May, the sauna is free. | The sauna is free.
The farm hoped to sell its herd. In June it sold the herd. | The farm sold its herd.
The lane is closed for repairs. | The lane is closed.
Even if it snows, the race will start. | The race will start.
Guests must register at the desk. | Guests must register.
The lift usually works. | The lift works.
The battery lasts nine hours in normal use. | The battery lasts nine hours.
The drive takes 50 minutes in light traffic. | The drive takes 50 minutes.
Small boys throw a ball in a field. | Boys throw a ball.
The tour costs between 10 and 20 euros. | The tour costs less than 30 euros.
Size: small; Price: 4 euros. Size: large; Price: 9 euros. | The price of the large one is 9 euros.
Has the baker retired? Yes, he has. | The baker has retired.
In the play, the king is mad. | In the play, the king is mad.
Der Eintritt ist free for Kinder und Rentner. | Der Eintritt ist free.
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.fixture(scope="module")
def recognizer():
    return eop_py.Recognizer.from_config({"eda": "qualifiers", "knowledge": ["wordnet"]})


@pytest.fixture(scope="module")
def analyse(recognizer):
    return lambda text, hypothesis: recognizer.analyse([Pair(text, hypothesis)])[0]


@pytest.mark.parametrize(("text", "hypothesis", "kind", "words"), rows(DROPPED))
def test_the_dropped_words_are_named(analyse, text, hypothesis, kind, words):
    found = dropped_qualifiers(analyse(text, hypothesis))
    assert [(qualifier.kind, qualifier.words) for qualifier in found] == [(kind, words)]


@pytest.mark.parametrize(("text", "hypothesis"), rows(KEPT))
def test_what_a_reader_accepts_is_not_flagged(analyse, text, hypothesis):
    assert dropped_qualifiers(analyse(text, hypothesis)) == []


def test_a_qualifier_is_placed_in_a_paragraph_and_in_the_clause_that_drops_it(analyse):
    text = "The inn has nine rooms. Dogs are allowed in the garden. Dinner is at six."
    hypothesis = "Dinner is at six. Dogs are allowed."
    (found,) = dropped_qualifiers(analyse(text, hypothesis))
    assert text[found.start : found.end] == "in the garden"
    assert hypothesis[slice(*found.statement)] == "Dogs are allowed"


def test_knowledge_matches_a_reworded_statement(analyse, recognizer):
    pair = analyse("The lawyer may depart.", "The attorney left.")
    assert dropped_qualifiers(pair) == []
    assert [each.words for each in dropped_qualifiers(pair, recognizer.context.knowledge)] == [
        "may"
    ]


def test_universal_dependencies_give_the_same_answer(universal):
    text, t = universal(
        "Entry/NOUN/NN/nsubj/2 is/AUX/VBZ/cop/2 free/ADJ/JJ/root/-1 for/ADP/IN/case/4 "
        "members/NOUN/NNS/obl/2"
    )
    hypothesis, h = universal("Entry/NOUN/NN/nsubj/2 is/AUX/VBZ/cop/2 free/ADJ/JJ/root/-1")
    (found,) = dropped_qualifiers(AnalysedPair(text, hypothesis, t, h))
    assert (found.kind, found.words) == (QualifierKind.LIMIT, "for members")


def test_features_have_the_same_names_for_every_pair(analyse):
    hedged = qualifier_features(analyse("The roof might leak.", "The roof leaks."))
    unanalysed = qualifier_features(AnalysedPair("a", "b", Analysis(), Analysis()))
    assert list(hedged) == list(unanalysed)
    assert [name for name in hedged if hedged[name]] == ["dropped qualifier", "dropped hedge"]
    assert not any(unanalysed.values())


def test_no_text_drops_a_qualifier_of_its_own(recognizer):
    texts = [row[0] for row in rows(DROPPED + KEPT.lstrip())]
    pairs = recognizer.analyse([Pair(text, text) for text in texts])
    assert [pair.text for pair in pairs if dropped_qualifiers(pair)] == []


def test_offsets_hold_in_garbled_texts(recognizer):
    rng, pairs = random.Random(0), []
    for text, hypothesis, *_ in rows(DROPPED) * 12:
        words = text.split()
        for _ in range(rng.randint(1, 3)):
            words.insert(rng.randint(0, len(words)), rng.choice(DROPPED.split()))
        pairs.append(Pair(" ".join(words[rng.randint(0, 1) :]), hypothesis))
    found = [
        (pair, each) for pair in recognizer.analyse(pairs) for each in dropped_qualifiers(pair)
    ]
    assert len(found) > 50
    for pair, qualifier in found:
        assert pair.text[qualifier.start : qualifier.end] == qualifier.words != ""
        assert 0 <= qualifier.statement[0] < qualifier.statement[1] <= len(pair.hypothesis)
