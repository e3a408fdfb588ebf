"""What a quantity of T says about the quantity in the same role in H."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from eop_plugins.edas.quantities.direction import (
    Direction,
    direction,
    is_governed,
    is_permission,
    is_state,
)
from eop_plugins.edas.quantities.facts import Fact
from eop_plugins.edas.quantities.passage import Passage
from eop_py import Label
from eop_py.toolkit.quantities import TIMES, Comparison, Form, Quantity, Verdict, compare

_LABELS = {
    Verdict.IMPLIES: Label.ENTAILMENT,
    Verdict.EXCLUDES: Label.CONTRADICTION,
    Verdict.OPEN: Label.NEUTRAL,
}
_EDGES = {
    "until": "until",
    "till": "until",
    "up until": "until",
    "up to": "until",
    "since": "since",
}
_24_HOUR = re.compile(r"\b(?:0?0|0[1-9]|1[3-9]|2[0-4]):[0-9]")
_TOTAL = re.compile(r" (?:in total|altogether|in all|overall)\b")


class Finding(NamedTuple):
    """The label that one quantity of H gets from a fact of T, and why."""

    fact: Fact
    claimed: Quantity
    label: Label
    reason: str
    equivalent: bool = False
    """Whether each quantity implies the other."""


def judge(t: Passage, h: Passage, fact: Fact, claim: Quantity) -> Finding | None:
    """Compares a claimed quantity with a fact. Returns None if that settles nothing."""
    known, claimed = _on_one_clock(fact.quantity, claim)
    forward, backward = compare(known, claimed), compare(claimed, known)

    def finding(label: Label | None, reason: str, equivalent: bool = False) -> Finding | None:
        return Finding(fact, claim, label, reason, equivalent) if label else None

    if forward.verdict is Verdict.UNRELATED:
        return finding(_of_unrelated(h, known, claimed), forward.reason)
    if Verdict.AMBIGUOUS is forward.verdict or _is_a_loose_reading(fact, claimed, forward):
        return None
    if _period(known) or _period(claimed):
        return finding(*_of_periods(t, h, fact, claimed, forward, backward))
    if forward.verdict is backward.verdict is Verdict.IMPLIES:
        return finding(Label.ENTAILMENT, forward.reason, equivalent=True)
    way, h_way = direction(t, fact.sources[0]), direction(h, claim)
    if fact.arithmetic:
        is_asserted = way is Direction.UPWARD or not is_governed(t, fact.sources[0])
        way = h_way if is_asserted else Direction.UNKNOWN
    if h_way is Direction.EITHER and way is Direction.UPWARD and known.form is not Form.BOUND:
        h_way = Direction.UPWARD
    is_instance = way in (Direction.DOWNWARD, Direction.LIMIT) and claimed.form is Form.EXACT
    differ = way is not h_way and not (is_instance and h_way is Direction.UPWARD)
    if differ or way is Direction.EITHER:
        way = Direction.UNKNOWN
    if way is Direction.UPWARD:
        return finding(_of_report(t, fact, claimed, forward), forward.reason)
    if known.form is claimed.form is Form.EXACT and known.dimension not in TIMES:
        return None  # "If you spend $50" may or may not mean at least $50.
    label = _of_rule(way, known, claimed, forward, backward, is_permission(h, claim))
    if way is Direction.UNKNOWN:
        return finding(label, f"neither of “{known.text}” and “{claimed.text}” implies the other")
    covers = "covers" if backward.verdict is Verdict.IMPLIES else "does not cover"
    kind = "a limit" if way is Direction.LIMIT else "a condition"
    return finding(label, f"“{known.text}” is {kind} here, and {covers} “{claimed.text}”")


def _on_one_clock(known: Quantity, claimed: Quantity) -> tuple[Quantity, Quantity]:
    """Reads two times without am or pm on the same clock: "9:30" beside "14:00" is 9:30 am."""
    if not known.dimension == claimed.dimension == "clock":
        return known, claimed
    first, second = known.readings[0], claimed.readings[0]
    texts = known.text, claimed.text
    if all(":" in text for text in texts) and any(map(_24_HOUR.search, texts)):
        return first, second
    both_bare = known.ambiguous and claimed.ambiguous and "midnight" not in "".join(texts).lower()
    if both_bare and abs(first.named.low - second.named.low) < 6 * 60:
        return first, second
    return known, claimed


def _of_unrelated(h: Passage, known: Quantity, claimed: Quantity) -> Label | None:
    """The same figure in another currency, or for another period, does not follow."""
    if known.named != claimed.named or "number" in (known.dimension, claimed.dimension):
        return None
    same_unit = (known.dimension, known.unit) == (claimed.dimension, claimed.unit)
    if same_unit and not claimed.per and not _TOTAL.match(h.text, claimed.end):
        return None  # "$10 a month" may be shortened to "$10".
    return Label.NEUTRAL


def _is_a_loose_reading(fact: Fact, claimed: Quantity, forward: Comparison) -> bool:
    """Whether readers disagree on the claim: "over 100" as "100", Monday to Wednesday as 3 days."""
    known = fact.quantity
    if claimed.form is not Form.EXACT or known.dimension in TIMES:
        return False
    if forward.rounded:
        return known.unit == claimed.unit
    if known.unit != claimed.unit:
        return False
    if fact.arithmetic and known.unit in ("day", "month"):
        return claimed.named.low == known.named.low + 1
    return known.form in (Form.BOUND, Form.APPROXIMATE) and claimed.named.low in known.named[:2]


def _of_report(t: Passage, fact: Fact, claimed: Quantity, forward: Comparison) -> Label | None:
    """The label where T reports a value: "it cost over $50"."""
    known, label = fact.quantity, _LABELS[forward.verdict]
    if (
        known.marker == claimed.marker == "after"
        and known.dimension == "duration"
        and known.unit == claimed.unit
    ):
        return None  # "After 3 hours" usually means at 3 hours.
    if label is Label.CONTRADICTION and known.dimension not in TIMES:
        if is_permission(t, fact.sources[0]) and claimed.named.high < known.named.low:
            # What can seat 50 people can seat 40, but what can take 5 days need not take 4.
            can = "can" in (token.lemma for token in t.before(known, 4))
            return Label.ENTAILMENT if can and known.noun == claimed.noun != "" else None
        if known.noun.rstrip("s") != claimed.noun.rstrip("s"):
            return Label.NEUTRAL  # There may be other people besides the 12 engineers.
    return label


def _of_rule(
    way: Direction,
    known: Quantity,
    claimed: Quantity,
    forward: Comparison,
    backward: Comparison,
    is_allowed: bool,
) -> Label | None:
    """The label where T sets a condition or a limit: "orders over $50 ship free"."""
    if backward.verdict is Verdict.AMBIGUOUS or Form.APPROXIMATE in (known.form, claimed.form):
        return None
    if backward.verdict is Verdict.IMPLIES:
        if way is Direction.LIMIT and claimed.form is Form.BOUND:
            return None if claimed.marker == "up to" else Label.CONTRADICTION
        covered = way is Direction.DOWNWARD or (way is Direction.LIMIT and is_allowed)
        return Label.ENTAILMENT if covered else None
    if forward.verdict is Verdict.IMPLIES and (
        way is Direction.UNKNOWN or known.form is Form.EXACT
    ):
        return None
    return Label.CONTRADICTION if way is Direction.LIMIT else Label.NEUTRAL


def _period(quantity: Quantity) -> str:
    """For a time that says how long something went on, the kind of period."""
    if quantity.dimension not in TIMES:
        return ""
    if quantity.ends and not quantity.marker.startswith("between"):
        return "from"
    return _EDGES.get(quantity.marker, "")


def _of_periods(
    t: Passage, h: Passage, fact: Fact, claimed: Quantity, forward: Comparison, backward: Comparison
) -> tuple[Label | None, str, bool]:
    """Compares periods. "Until 9 pm" names the end of one, whereas "before 9 pm" is a moment."""
    known = fact.quantity
    inside, around = backward.verdict is Verdict.IMPLIES, forward.verdict is Verdict.IMPLIES
    if _period(known) == _period(claimed):
        if known.ends:
            ends = [compare(*each).verdict for each in zip(known.ends, claimed.ends, strict=True)]
        else:
            edges = (each.readings[0] for each in (known, claimed))
            ends = [compare(*(replace(each, interval=each.named) for each in edges)).verdict]
        if set(ends) == {Verdict.IMPLIES}:
            return Label.ENTAILMENT, f"“{known.text}” is “{claimed.text}”", inside and around
        if Verdict.EXCLUDES in ends and not (inside and known.ends):
            return Label.CONTRADICTION, f"“{known.text}” is not “{claimed.text}”", False
    states = is_state(t, fact.sources[0]) and is_state(h, claimed)
    if states and _period(known) and claimed.form is Form.EXACT and claimed.marker == "":
        if backward.verdict is Verdict.EXCLUDES:
            return Label.NEUTRAL, f"“{claimed.text}” is outside “{known.text}”", False
        if inside and math.isfinite(sum(known.interval[:2])):
            return Label.ENTAILMENT, f"“{claimed.text}” is inside “{known.text}”", False
    return None, "", False
