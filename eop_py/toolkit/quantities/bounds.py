"""Turns a value into a bound or an approximation, by the words around it."""

import math
import re
from dataclasses import replace

from eop_py.toolkit.quantities.quantity import TIMES, Form, Interval, Quantity, one_of, tidy
from eop_py.toolkit.quantities.text import ENGLISH, Text, any_of, is_plural

_ABOUT = 0.1
"""How far from its value an approximate amount may be, as a share of the value."""
_ABOUT_IN_DAYS = {"day": 2, "month": 31, "year": 3 * 366}
_ABOUT_IN_MINUTES = 30
_OF_PLACE = {"over", "under", "above", "below", "around", "close to"}
_SMALL_HOURS = 6 * 60
_OVER_A_PERIOD = re.compile(
    r"\b(?:spread|paid|payable|repaid|held|phased in|[0-9%]+|[a-z]+illion) \Z"
)


def _kinds(table: str) -> dict[str, str]:
    return {phrase: kind for kind, all_of in ENGLISH[table].items() for phrase in all_of.split("|")}


def _leading(phrases: dict[str, str], then: str = " the age of| age") -> re.Pattern[str]:
    return re.compile(rf"(?<![\w<>=-])({any_of(phrases)})(?:{then})? ?\Z")


_OF_AMOUNTS, _OF_TIMES, _TRAILING = map(_kinds, ("bounds", "time_bounds", "trailing_bounds"))
# "After two hours" may mean at two hours, so the bound includes that moment.
_OF_DURATIONS = _OF_AMOUNTS | {"after": "at_least"}
_OF_DURATIONS |= dict.fromkeys(("before", "sooner than", "earlier than"), "below")
_OF_DURATIONS |= {"later than": "above", "no later than": "at_most"}
_BEFORE_AMOUNT, _BEFORE_TIME = _leading(_OF_AMOUNTS), _leading(_OF_TIMES, " the year| the")
_BEFORE_DURATION = _leading(_OF_DURATIONS)
_AFTER = re.compile(rf"\+(?![0-9])| ({any_of(_TRAILING)})\b(?! than| [0-9$])")


def with_bound(text: Text, quantity: Quantity, earliest: int) -> Quantity:
    """The quantity with the words that bound it. They may not start before `earliest`."""
    if quantity.dimension in TIMES:
        kinds, pattern = _OF_TIMES, _BEFORE_TIME
    elif quantity.dimension in ("duration", "working time"):
        kinds, pattern = _OF_DURATIONS, _BEFORE_DURATION
    else:
        kinds, pattern = _OF_AMOUNTS, _BEFORE_AMOUNT
    start, end = quantity.start, quantity.end
    found = text.before(pattern, start)
    if not found and quantity.ambiguous and quantity.dimension in TIMES:  # "more than 2000"
        kinds, found = _OF_AMOUNTS, text.before(_BEFORE_AMOUNT, start)
        if found and (numbers := [r for r in quantity.readings if r.dimension == "number"]):
            quantity = one_of(numbers)
    if found and found.start() >= earliest and not _is_place_preposition(text, found[1], quantity):
        start, marker, kind = found.start(), found[1], kinds[found[1]]
    elif found := _AFTER.match(text.plain, end) or _after_noun(text, quantity):
        end, marker, kind = found.end(), found[1] or "+", _TRAILING.get(found[1], "at_least")
    else:
        return quantity
    readings = [_bounded(reading, kind) for reading in quantity.readings]
    if marker == "over" and kinds is _OF_DURATIONS and text.before(_OVER_A_PERIOD, start):
        readings.insert(0, quantity.readings[0])  # "$5 million over three years"
    written = text.written[start:end]
    if "midnight" in written.lower() and len(readings) == 2 and kind != "about":
        readings = _at_midnight(readings, kind)
    return one_of([replace(r, start=start, end=end, text=written, marker=marker) for r in readings])


def _is_place_preposition(text: Text, marker: str, quantity: Quantity) -> bool:
    """Whether the marker is a preposition of place, as in "jumps over two fences"."""
    is_few = quantity.text.isalpha() and quantity.named.low < 10
    following = quantity.noun, text.word_after(quantity.end + 1 + len(quantity.noun))
    return marker in _OF_PLACE and is_few and bool(quantity.noun) and any(map(is_plural, following))


def _after_noun(text: Text, quantity: Quantity) -> re.Match[str] | None:
    """Matches a bound that follows the noun: "10 items or fewer", "18 years old or over"."""
    word = text.word_after(quantity.end)
    if word and word in (quantity.noun, "old"):
        return _AFTER.match(text.plain, quantity.end + 1 + len(word))
    return None


def _at_midnight(readings: list[Quantity], kind: str) -> list[Quantity]:
    """Chooses a reading: "before midnight" is late at night, "after midnight" early morning."""
    if kind in ("below", "at_most", "nearly"):
        return readings[1:]
    interval = readings[0].interval
    return [replace(readings[0], interval=interval._replace(high=min(interval.high, _SMALL_HOURS)))]


def _bounded(quantity: Quantity, kind: str) -> Quantity:
    low, high = quantity.named[:2]
    margin = _margin(quantity)
    interval = {
        "above": Interval(high, math.inf, low_open=True),
        "at_least": Interval(low, math.inf),
        "below": Interval(-math.inf, low, high_open=True),
        "at_most": Interval(-math.inf, high),
        "about": Interval(tidy(low - margin), tidy(high + margin)),
        "nearly": Interval(tidy(low - margin), low, high_open=True),
        "just_over": Interval(high, tidy(high + margin), low_open=True),
        "exactly": quantity.interval,
    }[kind]
    if kind == "exactly":
        return quantity
    is_bound = math.isinf(interval.low) or math.isinf(interval.high)
    return replace(quantity, interval=interval, form=Form.BOUND if is_bound else Form.APPROXIMATE)


def _margin(quantity: Quantity) -> float:
    if quantity.dimension == "clock":
        return _ABOUT_IN_MINUTES
    if quantity.dimension in TIMES:
        return _ABOUT_IN_DAYS[quantity.unit]
    share = abs(quantity.named.high) * _ABOUT or 1
    return max(share, 2) if quantity.dimension == "temperature" else share
