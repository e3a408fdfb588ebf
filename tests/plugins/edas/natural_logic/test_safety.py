"""Where a proof is safe and where it is not. The sentences are made up and model-labelled.

A case is one sentence, with `[old>new]` for the words that differ.
"""

import itertools
import re

import pytest

UNSAFE = {
    "a condition on a state, rule, price or habit": """
        The sauna is open [on Fridays>].
        Entry was free [for pensioners>].
        The gate was locked [at night>].
        The bakery opened [on holidays>].
        Bicycles are allowed [in the courtyard>].
        The pill was approved [in Canada>].
        You can board [with a voucher>].
        You can bring a [small>] dog.
        We charge a fee for [late>] returns.
        The rooms [on the top floor>] are empty.
        The [injured>] riders were taken home.
        The cream is safe for [young>] children.
        Your card will be blocked [after a dispute>].
        The town abolished [paid>] parking.
    """,
    "a modifier that is not known to be harmless": """
        She received a [conditional>] offer.
        The plan includes [limited>] support.
        He was [music>] director of the opera.
        She met a used [car>] dealer.
        The town has three [private>] schools.
        The square was a [focal>] point of the town.
        He killed the dragon [in Minecraft>].
        She crossed the desert [in a film>].
    """,
    "a threshold": """
        You must be at least [21>16].
        At least [five>three] votes are needed.
        At most [three>five] guests are allowed.
        You can take up to [3>5] bags.
        Parcels over [20>10] kilos cost extra.
        Children under 12 travel free [by bus>].
    """,
    "free choice and collective and": """
        Guests may bring wine [or beer>].
        We take cheques [or cards>].
        The hotel offered tea [or coffee>].
        Tom [and Ann>] lifted the piano.
        She ordered a gin [and tonic>].
        The scarf is blue [and white>].
        He does not speak French [and Greek>].
    """,
    "a comparison, a question or a report": """
        Tom ran as fast as a [young>] horse.
        A [young>] driver had a better time.
        Did he buy a [red>] car
        Who bought a [red>] car
        He said that he bought a [red>] car.
        He bought a [red>] car, she claimed.
    """,
    "words that a negation does not reach": """
        She did not greet the [old>] porter.
        We did not see [lovely>] Lisbon.
        He did not come [on account of the snow>].
        He did not come [to my surprise>].
        He did not resign [to protect his family>].
        I do not know [for sure>].
        He did not sleep [a wink>].
        He barely survived a [bad>] crash.
        All [six>] pupils passed.
        All 40 [on board>] survived.
        He is not [simply>] lazy.
        She has never had a better reason [to leave>].
        It does not matter that he owns a [red>] car.
        We did not look [past the cover>].
        With all the noise [from the street>], we left.
        You can find all my maps [in the attic>].
        She is the eldest child [of the mayor>].
        He pleaded no contest [to the charge>].
        They did not go ahead [with the sale>].
        She runs every day during the [wet>] season.
    """,
    "punctuation and symbols": """
        She teaches [F#>F].
        It fell to at least [-5>5] degrees.
        He bought a ["new">] car.
        He bought a car [(allegedly)>].
        He shouted "a [big>] wave" twice.
        The [guests, who paid, bought a red>guests who paid bought a] car.
        Nobody saw [US>us] troops on a [big>] ship.
    """,
    "another language": """
        Ik ben [niet>] moe.
        Yo [no>] como pan.
        No tengo [mucho>] dinero.
        Мы [не>] едим рыбу.
        Der Hund hat [also>] keinen Hunger.
    """,
}

# Dropping the words says less, and adding them says more.
SAFE = """
    A boy is running [in the park>].
    She was born [in Lisbon>].
    The bridge was built [in 1932>].
    The letter was written [by Eva>].
    Tom met Ann [yesterday>].
    She drives [carefully>].
    The [green>] tea was cold.
    Members get a [small>] gift.
    The hotel has at least [50>40] rooms.
    The porter[, who was tired,>] did not wave.
    We do not ship [>to Canada].
    He does not play golf [>professionally].
    She was unable to find a room [>near the station].
    If it snows [>in the hills], we will stay home.
    We decided not to buy a [>wooden] piano.
    I hardly know anybody [>from school].
    She has nothing [>warm] to wear.
    The shop does not open [>early] on Sundays.
    I hate [>cold] coffee.
    I am not afraid of [>big] spiders.
    The soup is not [>very] hot.
    Few guests [>laughed and] danced.
    At most half the guests finished the meal [>on time].
    At most five of the [>tall] guests danced.
    Ann saw fewer than three [>red] cars.
    Neither pilot sang [>loudly].
"""


def sides(case):
    texts = (" ".join(re.sub(r"\[(.*?)>(.*?)\]", side, case).split()) for side in (r"\1", r"\2"))
    return [text.replace(" .", ".") for text in texts]


def lines(written):
    return [line.strip() for line in written.strip().splitlines()]


def verdicts(logic, case):
    text, hypothesis = sides(case)
    decisions = logic.predict([(text, hypothesis), (hypothesis, text)])
    return [None if decision.abstained else decision.label for decision in decisions]


@pytest.mark.parametrize("case", [case for cases in UNSAFE.values() for case in lines(cases)])
def test_it_abstains_both_ways_where_the_context_is_not_known_to_be_safe(logic, case):
    assert verdicts(logic, case) == [None, None]


@pytest.mark.parametrize("case", lines(SAFE))
def test_it_proves_where_the_context_is_safe(logic, case):
    assert verdicts(logic, case) == ["entailment", "neutral"]


@pytest.mark.parametrize(
    "case",
    [
        "He has no [fake>] passport.",
        "The kiosk is not open [on Fridays>].",
        "Nobody [in Peru>] laughed.",
        "I did not know that he had a [red>] car.",
        "She no longer drinks [red>] wine.",
        "He stopped eating [red>] meat.",
        "The job had nothing [to do with money>].",
    ],
)
def test_a_wider_denial_does_not_follow_even_where_the_narrower_one_is_in_doubt(logic, case):
    assert verdicts(logic, case) == ["neutral", None]


@pytest.mark.parametrize(
    "case", ["The lamp does not work [at all>].", "He has no debts [whatsoever>]."]
)
def test_a_negative_polarity_phrase_adds_nothing(logic, case):
    assert verdicts(logic, case) == ["entailment", "entailment"]


def test_no_limit_on_a_state_or_a_rule_is_ever_dropped(logic):
    rules = [
        "The lift is free",
        "Tickets cost ten euros",
        "Smoking was allowed",
        "You may park here",
        "We deliver parcels",
        "The fee will be waived",
        "Staff get a discount",
    ]
    limits = ["for members", "on Sundays", "with a permit", "in Spain", "in the evening", "at noon"]
    pairs = [(f"{rule} {limit}.", f"{rule}.") for rule, limit in itertools.product(rules, limits)]
    decisions = logic.predict(pairs)
    assert [pair for pair, d in zip(pairs, decisions, strict=True) if not d.abstained] == []
