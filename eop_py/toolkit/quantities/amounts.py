"""Reads a number together with what it measures: a unit, a currency, a rate or a noun."""

import re
from dataclasses import replace

from eop_py.toolkit.quantities import numbers
from eop_py.toolkit.quantities.dates import year_of
from eop_py.toolkit.quantities.numbers import Number, read_number
from eop_py.toolkit.quantities.quantity import Form, Quantity, one_of, tidy
from eop_py.toolkit.quantities.text import ENGLISH, FUNCTION_WORDS, Text, any_of, is_plural
from eop_py.toolkit.quantities.units import Unit, conversions, read_unit

NAME = "name"
"""The dimension of a number that only names something, as in "Wi-Fi 6"."""
CURRENCY_SIGNS = {
    sign: code for code, signs in ENGLISH["currency_signs"].items() for sign in signs.split("|")
}

_SIGN = re.compile(rf"(-)?({any_of(CURRENCY_SIGNS)}) ?(?=[-0-9.])")
_LETTER_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}
_LETTER_SCALE = re.compile(r"[kmb]\b")
_OF_A = re.compile(r"(?: of)? an?(?= )")
_NEXT_PART = re.compile(r"(?:,? and)? ")
_PER = re.compile(r"(?: (per|an?|each|every)(?= )|/)")
_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month"}
_ADVERBS |= {"yearly": "year", "annually": "year", "nightly": "night"}
_PER_NOUNS = {"night", "person", "head", "piece"}
_VAGUE = re.compile(r"(?:(tens|hundreds) of )?(dozen|hundred|thousand|million|billion)s\b")
_TIMES = re.compile(r"twice\b|thrice\b|once(?= (?:an?|per|every|each|daily|weekly|monthly)\b)")
_ORDINAL = re.compile(numbers.ORDINAL)
_GLUED = re.compile(r"\w|[/:^][0-9]|-[0-9]+-[0-9]")
_LABELS = frozenset(ENGLISH["words"]["label"].split())
_PRONOUN_AFTER = {"no", "the", "this", "that", "any", "every", "each", "which", "some", "a"}
_PRONOUN_BEFORE = {"of", "another", "can", "must", "who", "that", "which"}
_YEAR_AFTER = {"in", "since", "until", "till", "during", "before", "after", "year", "circa"}
_YEAR_BEFORE_NOUN = {"the", "a", "its", "his", "her", "their", "early", "late"}
_DAY_AFTER = {"on", "before", "after", "by", "until", "from", "to", "than", "since"}
_HOUR_AFTER = {"at", "until", "till", "before", "after"}
_SENTENCE_START = re.compile(r"(?:\A|[.!?:\n*\"“(-])\s*\Z")


def read_amount(text: Text, at: int) -> Quantity | None:
    """The measure, sum of money, count, year or ordinal that starts at `at`."""
    amount = _money(text, at) or _vague(text, at) or _times(text, at)
    if not amount and (number := read_number(text, at)):
        amount = _measure(text, at, number)
        if not amount and not number.is_part and (ordinal := _ordinal(text, at)):
            return ordinal
        amount = amount or _plain_number(text, at, number)
    return _with_rate(text, amount) if amount else _ordinal(text, at)


def is_name(text: Text, at: int) -> bool:
    """Whether the word before `at` makes a name of a number, as "room" and "Boeing" do."""
    word = text.word_before(at)
    return word.lower() in _LABELS or not (
        word == word.lower() or word.endswith(".") or word.lower() in FUNCTION_WORDS
    )


def _readings(text: Text, at: int, number: Number, *units: Unit, noun: str = "") -> Quantity:
    return one_of(
        [
            text.quantity(
                at, number.end, dimension, value, unit=name, precision=number.precision, noun=noun
            )
            for name, dimension in units
            for value in number.values
        ]
    )


def _money(text: Text, at: int) -> Quantity | None:
    sign = _SIGN.match(text.plain, at)
    if not sign or not (number := read_number(text, sign.end())):
        return None
    if scale := _LETTER_SCALE.match(text.plain, number.end):
        number = numbers.times(number, _LETTER_SCALES[scale[0]], scale.end())
    if sign[1]:
        number = number._replace(values=tuple(-value for value in number.values))
    unit = Unit(CURRENCY_SIGNS[sign[2]], "money")
    if (repeated := read_unit(text, number.end)) and repeated[0].dimension == "money":
        unit, number = repeated[0], number._replace(end=repeated[1])  # "$5 CAD"
    return _readings(text, at, number, unit)


def _vague(text: Text, at: int) -> Quantity | None:
    found = _VAGUE.match(text.plain, at)
    if not found:
        return None
    low = numbers.SCALES[found[2]] * {"tens": 10, "hundreds": 100}.get(found[1], 1)
    of = found.end() + 3 * (text.word_after(found.end()) == "of")
    (name, dimension), end = read_unit(text, of) or (Unit("", "number"), found.end())
    high = low * (10 if found[1] or low < 1000 else 1000)
    noun = "" if name else text.word_after(of)
    return text.quantity(at, end, dimension, low, high, unit=name, form=Form.APPROXIMATE, noun=noun)


def _times(text: Text, at: int) -> Quantity | None:
    found = _TIMES.match(text.plain, at)
    if not found:
        return None
    value = ("once", "twice", "thrice").index(found[0]) + 1
    return text.quantity(at, found.end(), "number", value, noun="times")


def _measure(text: Text, at: int, number: Number) -> Quantity | None:
    of_a = _OF_A.match(text.plain, number.end) if number.is_part else None
    found = read_unit(text, of_a.end() if of_a else number.end)
    if not found:
        return None
    unit, end = found
    spelling = text.plain[number.end : end]
    if spelling in ("c", "f") and is_name(text, at):
        return None  # "gate 12C"
    if number.is_article and not _counts_one(text, unit, spelling, end):
        return None
    if spelling == "-second" and number.values[0] in range(20, 100, 10) and at + 4 < number.end:
        return None  # "twenty-second"
    number, unit = _with_smaller_units(text, numbers.and_part(text, number._replace(end=end)), unit)
    if text.plain.startswith(" below zero", number.end):
        number = Number(number.end + len(" below zero"), (-number.values[0],), number.precision)
    measure = _readings(text, at, number, unit)
    if "pound" in spelling and unit.name == "pound":
        return one_of([measure, _readings(text, at, number, Unit("GBP", "money"))])
    if spelling == "m" and is_plural(noun := text.word_after(end)):
        millions = numbers.times(number, 1e6, end)
        return one_of([_readings(text, at, millions, Unit("", "number"), noun=noun), measure])
    return measure


def _counts_one(text: Text, unit: Unit, spelling: str, end: int) -> bool:
    """Whether "a" before this unit means one: not in "a second try" or "a degree in law"."""
    if unit.name == "second":
        return text.word_after(end) in ("", "later", "and", "or", "before", "after")
    return len(spelling) > 3 and unit.name not in ("degree", "yard", "knot", "foot", "cup")


def _with_smaller_units(text: Text, number: Number, unit: Unit) -> tuple[Number, Unit]:
    """Add up "2 hours and 30 minutes" or "5 ft 10 inches", in the smallest of the units."""
    while gap := _NEXT_PART.match(text.plain, number.end):
        part = read_number(text, gap.end())
        found = read_unit(text, part.end) if part and not part.is_article else None
        if not (part and found and found[0].dimension == unit.dimension != "temperature"):
            break
        ways = conversions(unit.dimension, unit.name, found[0].name)
        size = tidy(ways[0].factor) if ways else 0
        if size % 1 or not 1 <= part.values[0] < size:
            break
        total = number.values[0] * size + part.values[0]
        if unit.dimension == "money":  # Cents alone do not say which currency it is.
            return Number(found[1], (total / size,), 1 / size), unit
        number, unit = Number(found[1], (total,)), found[0]
    return number, unit


def _plain_number(text: Text, at: int, number: Number) -> Quantity | None:
    if text.written[number.end : number.end + 1] == "k" and text.plain[at].isdigit():
        number = numbers.times(number, 1e3, number.end + 1)
    if number.is_article or _GLUED.match(text.plain, number.end):
        return None
    written, before = text.plain[at : number.end], text.word_before(at).lower()
    after = text.word_after(number.end)
    noun = "" if after in FUNCTION_WORDS else after
    if number.is_part:
        if written.endswith("half") and (noun or before in ("first", "second", "the", "other")):
            return None
        share = Number(number.end, (tidy(number.values[0] * 100),), 1)
        units = Unit("percent", "percent")
        if after == "of" or not written[0].isdigit():
            return _readings(text, at, share, units)
    if written == "one" and (before in _PRONOUN_AFTER or after in _PRONOUN_BEFORE):
        return None
    count = _readings(text, at, number, Unit("", "number"), noun=noun)
    if re.fullmatch(r"[0-9.]+", written) and (named := _name(text, count)):
        return named
    if re.fullmatch("1[0-9]{3}|20[0-9]{2}", written):
        return _year_or_count(text, count, before)
    if before in _HOUR_AFTER and not noun and after != "of" and number.values[0] in range(1, 13):
        return one_of([*hours_of(count), count])
    return count


def hours_of(number: Quantity) -> list[Quantity]:
    """The times of day that a bare number such as 9 may stand for."""
    hour = number.named.low
    hours = [hour] if hour > 12 else [hour % 12, hour % 12 + 12]
    times = [number.named._replace(low=each * 60, high=each * 60) for each in hours]
    return [replace(number, dimension="clock", interval=time, named=time) for time in times]


def _name(text: Text, count: Quantity) -> Quantity | None:
    if not is_name(text, count.start):
        return None
    name, word = replace(count, dimension=NAME, alternatives=()), text.word_before(count.start)
    if not is_plural(count.noun) or word[1:] != word[1:].lower():
        return name
    if word.istitle() and word.lower() in _LABELS:  # "Table 2 shows"
        return name
    # "Add 2 eggs" counts, and so does "gave Ann 2 eggs", but "Boeing 747 jets" does not.
    if text.before(_SENTENCE_START, count.start - len(word) - 1):
        return None
    return one_of([count, name])


def _year_or_count(text: Text, count: Quantity, before: str) -> Quantity:
    year = year_of(text, count.start, count.end, int(count.named.low))
    if before in _YEAR_AFTER:
        return year
    if count.named.low >= 1500 and before in _YEAR_BEFORE_NOUN:
        return year
    likely_count = count.named.low < 1500 or is_plural(count.noun)
    if likely_count and count.named.low % 100 == 0 and count.noun:
        return count
    return one_of([count, year] if likely_count else [year, count])


def _ordinal(text: Text, at: int) -> Quantity | None:
    found = _ORDINAL.match(text.plain, at)
    if not found or not (value := numbers.ordinal_value(found[0])):
        return None
    before, after = text.word_before(at).lower(), text.word_after(found.end())
    if found[0].isalpha() and (before in ("at", "per", "every") or not (before or after)):
        return None  # "at first", "per second", "First, ..."
    noun = "" if after in FUNCTION_WORDS else after
    ordinal = text.quantity(at, found.end(), "ordinal", value, noun=noun)
    if not noun and value <= 31 and (before == "the" or found[0][0].isdigit()):
        if before == "the":
            before = text.word_before(at - len("the ")).lower()
        if before in _DAY_AFTER:
            return replace(ordinal, dimension="day of month", unit="day")
    return ordinal


def _with_rate(text: Text, amount: Quantity) -> Quantity:
    """Adds a following rate, such as "per month". After a counted noun the offsets stay put."""
    if amount.dimension in ("date", "clock", NAME):
        return amount
    counted = text.word_after(amount.end) == amount.noun != ""
    per, end = _rate(text, amount.end + (len(amount.noun) + 1 if counted else 0))
    if not per:
        return amount
    end = amount.end if counted else end
    written = text.written[amount.start : end]
    return one_of([replace(each, per=per, end=end, text=written) for each in amount.readings])


def _rate(text: Text, at: int) -> tuple[str, int]:
    if (adverb := text.word_after(at)) in _ADVERBS:
        return _ADVERBS[adverb], at + 1 + len(adverb)
    found = _PER.match(text.plain, at)
    if not found:
        return "", at
    if (unit := read_unit(text, found.end())) and text.word_after(unit[1]) not in ("ago", "later"):
        return unit[0].name, unit[1]
    noun = text.word_after(found.end())
    if noun and (found[1] == "per" or noun in _PER_NOUNS):
        return {"annum": "year", "head": "person"}.get(noun, noun), found.end() + 1 + len(noun)
    return "", at
