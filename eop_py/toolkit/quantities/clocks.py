"""Reads times of day, on the 12-hour and the 24-hour clock."""

import re
from dataclasses import replace

from eop_py.toolkit.quantities.amounts import is_name
from eop_py.toolkit.quantities.dates import WEEKDAYS
from eop_py.toolkit.quantities.numbers import CARDINALS, read_number
from eop_py.toolkit.quantities.quantity import PERIODS, Interval, Quantity, one_of
from eop_py.toolkit.quantities.text import Text, any_of
from eop_py.toolkit.quantities.units import read_unit

DAY = PERIODS["clock"]
NOON = DAY // 2

_CLOCK = re.compile(
    r"(?P<word>(?:12 )?(?:noon|midday|midnight))\b|"
    rf"(?P<hour>[0-9]{{1,2}}|{any_of(CARDINALS[1:13])})"
    r"(?:(?P<separator>[:.])(?P<minute>[0-5]?[0-9])(?::(?P<second>[0-5][0-9]))?"
    r"| (?P<spoken>fifteen|thirty|forty[ -]five))?(?![0-9])"
    r"(?P<oclock> o'clock)?"
    r"(?: ?(?P<half>[ap])(?:\. ?m\b\.?|m\b)"
    r"| (?:in the|this|at) (?P<part>morning|afternoon|evening|night)\b)?"
)
_SPOKEN = {"fifteen": 15, "thirty": 30, "forty five": 45, "forty-five": 45}
_OFFSET = re.compile(r"(?:(?:a )?(quarter)|(half)) (past|to|after) ")
_DIRECTION = re.compile(r" (past|after|before|to) ")
_RECORD_BEFORE = re.compile(r"[0-9]:[0-9]{1,2} ?- ?\Z")
_RECORD_AFTER = re.compile(r" ?- ?[0-9]{1,2}:[0-9]")


def read_clock(text: Text, at: int) -> Quantity | None:
    return _with_offset(text, at) or _time(text, at)


def _time(text: Text, at: int, *, bare: bool = False) -> Quantity | None:
    """With `bare`, an hour alone is enough."""
    found = _CLOCK.match(text.plain, at)
    if not found:
        return None
    if found["word"]:
        minutes = [0, DAY] if "night" in found["word"] else [NOON]
    elif bare or found["half"] or found["part"] or found["oclock"] or _has_colon(text, found):
        minutes = _minutes(found, _is_record(text, found))
    else:
        return None
    if not minutes or text.plain[found.end() : found.end() + 1].isalpha() > bool(found["second"]):
        return None
    return one_of([text.quantity(at, found.end(), "clock", each) for each in minutes])


def _is_record(text: Text, found: re.Match[str]) -> bool:
    """Whether the time is one end of a range in a data record, such as "17:0-21:0"."""
    return bool(
        text.before(_RECORD_BEFORE, found.start()) or _RECORD_AFTER.match(text.plain, found.end())
    )


def _has_colon(text: Text, found: re.Match[str]) -> bool:
    """Whether the colon marks a time, and not a ratio or a verse: "16:9", "John 3:16"."""
    if found["separator"] != ":":
        return False
    if _is_record(text, found):
        return True
    after_weekday = text.word_before(found.start()).lower() in WEEKDAYS
    is_round = found["minute"].endswith(("0", "5"))
    return len(found["minute"]) == 2 and (
        after_weekday or is_round or not is_name(text, found.start())
    )


def _minutes(found: re.Match[str], is_record: bool) -> list[int]:
    hour = int(found["hour"]) if found["hour"].isdigit() else CARDINALS.index(found["hour"])
    minute = int(found["minute"] or _SPOKEN.get(found["spoken"], 0))
    if hour * 60 + minute > DAY:
        return []
    morning = hour % 12 * 60 + minute
    if not 1 <= hour <= 12:
        return [hour * 60 + minute]
    if found["part"] == "night":
        return [morning + (NOON if 6 <= hour < 12 else 0)]
    if half := found["half"] or found["part"]:
        return [morning + (0 if half in ("a", "morning") else NOON)]
    short_minute = is_record and len(found["minute"] or "") == 1
    if found["hour"].startswith("0") or found["second"] or short_minute:
        return [hour * 60 + minute]
    return [hour * 60 + minute, (hour * 60 + minute + NOON) % DAY]


def _with_offset(text: Text, at: int) -> Quantity | None:
    """Reads a time such as "half past nine" or "ten minutes before noon"."""
    if found := _OFFSET.match(text.plain, at):
        minutes, direction, bare = 15.0 if found[1] else 30.0, found[3], True
    else:
        number = read_number(text, at)
        if not number:
            return None
        unit, end = read_unit(text, number.end) or (None, number.end)
        size = {"minute": 1, "hour": 60}.get(unit.name) if unit else 1
        if not size or not (found := _DIRECTION.match(text.plain, end)):
            return None
        minutes, direction = number.values[0] * size, found[1]
        bare = direction == "past"
        if not bare and (not unit or direction == "to"):  # "9 to 11 am" is a range.
            return None
    if not (time := _time(text, found.end(), bare=bare)):
        return None
    shift = minutes if direction in ("past", "after") else -minutes
    moved = [(reading.named.low + shift) % DAY for reading in time.readings]
    whole = replace(time, start=at, text=text.written[at : time.end], alternatives=())
    return one_of([replace(whole, interval=Interval(m, m), named=Interval(m, m)) for m in moved])
