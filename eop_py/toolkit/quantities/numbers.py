"""Reads one number, in digits or in words."""

import re
import unicodedata
from typing import NamedTuple

from text_to_num import alpha2digit

from eop_py.toolkit.quantities.quantity import tidy
from eop_py.toolkit.quantities.text import FUNCTION_WORDS, Text, any_of

CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
hundred thousand million billion""".split()  # noqa: SIM905
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth
fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth""".split()  # noqa: SIM905
VULGAR_FRACTIONS = "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
SCALES = {
    **{"dozen": 12, "hundred": 1e2, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "mln": 1e6},
    **{"crore": 1e7, "billion": 1e9, "bln": 1e9, "bn": 1e9, "trillion": 1e12},
}
ORDINAL = rf"(?:[0-9]{{1,4}}(?:st|nd|rd|th)|(?:[a-z]{{3,5}}ty[ -])?{any_of(ORDINALS)})\b"

_CARDINAL = any_of(CARDINALS) + r"\b"
_WORDS = re.compile(rf"{_CARDINAL}(?:(?:[ -]| and | point ){_CARDINAL}){{0,20}}")
_DIGITS = re.compile(
    r"(?P<sign>-|minus |negative )?"
    r"(?P<digits>[0-9]{1,3}(?: 000)+\b|[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)"
    r"(?:e(?P<exponent>[-+][0-9]{1,2})\b|(?P<power>⁻?[⁰¹²³⁴-⁹]{1,2}|\^-?[0-9]{1,2}))?"
)
_FRACTION = re.compile(
    rf"(?:(?P<whole>[0-9]{{1,6}})(?:[ -]|(?![0-9/])))?(?:(?P<vulgar>[{VULGAR_FRACTIONS}])"
    r"|(?P<above>[0-9]{1,2})/(?P<below>[1-9][0-9]?)(?![0-9/]))"
)
_PARTS = {"half": 2, "halve": 2, "quarter": 4} | {
    word: number for number, word in enumerate(ORDINALS[2:10], 3)
}
_PART = re.compile(rf"[ -]({any_of(_PARTS)})s?\b")
_AND_PART = re.compile(r"[ -]and[ -](?:a|one|(three))[ -](half|quarter)s?\b")
_SCALE = re.compile(rf"(?: of)?(?: a)?[ -]?({any_of(SCALES)})\b")
_ARTICLE = re.compile(r"an?(?= )")
_HALF = re.compile(r"(?:a )?half\b")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*(?:,[0-9]{3})+|(?: 000)+)(?:\.[0-9]+)?")
_GROUPED_BY_POINTS = re.compile(r"[1-9][0-9]{0,2}(?:(?:\.[0-9]{3}){2}|(?:\.[0-9]{3})+,[0-9]+)")
_DECIMAL = re.compile(r"[0-9]*(?:\.[0-9]+)?|[0-9]+,[0-9]{1,2}")
_DECIMAL_OR_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_MAX_DIGITS = 24


class Number(NamedTuple):
    end: int
    values: tuple[float, ...]
    """More than one if a separator is ambiguous."""
    precision: float = 1
    is_part: bool = False
    """Whether it is a fraction in words, such as "two thirds"."""
    is_article: bool = False
    """Whether it is just "a" or "an", which is a number only before a unit."""


def read_number(text: Text, at: int) -> Number | None:
    """The number that starts at `at`, with any scale such as "million"."""
    number = _fraction(text, at) or _digits(text, at) or _words(text, at)
    if not number:
        return None
    number = and_part(text, number)
    for _ in range(2):  # "two hundred million" at most
        if scale := _SCALE.match(text.plain, number.end):
            if " a " in scale[0] and not number.is_part:
                break
            number = times(number, SCALES[scale[1]], scale.end())
    return number


def times(number: Number, factor: float, end: int) -> Number:
    """Multiplies the number by its scale. Before a scale, a point is always a decimal point."""
    precision = 1 if factor < 1000 else number.precision * factor
    return Number(end, (tidy(number.values[0] * factor),), precision)


def and_part(text: Text, number: Number) -> Number:
    """The number with any "and a half" that follows it."""
    found = _AND_PART.match(text.plain, number.end)
    if not found:
        return number
    part = (3 if found[1] else 1) / _PARTS[found[2]]
    return Number(found.end(), (number.values[0] + part,), 0.01)


def ordinal_value(written: str) -> int | None:
    """The value of "21st", "twenty-first" or "21"."""
    found = re.fullmatch(r"([0-9]+)(?:st|nd|rd|th)?", alpha2digit(written, "en", 0))
    return int(found[1]) if found else None


def _fraction(text: Text, at: int) -> Number | None:
    found = _FRACTION.match(text.plain, at)
    if not found:
        return None
    if found["vulgar"]:
        part = unicodedata.numeric(found["vulgar"])
    elif (part := int(found["above"]) / int(found["below"])) > 1:  # "24/7"
        return None
    return Number(found.end(), (int(found["whole"] or 0) + part,), 0.01, not found["whole"])


def _digits(text: Text, at: int) -> Number | None:
    found = _DIGITS.match(text.plain, at)
    if not found or len(digits := found["digits"]) > _MAX_DIGITS:
        return None
    if _GROUPED.fullmatch(digits):
        plain = digits.replace(",", "").replace(" ", "")
    elif _GROUPED_BY_POINTS.fullmatch(digits):
        plain = digits.replace(".", "").replace(",", ".")
    elif _DECIMAL.fullmatch(digits) and not re.match("0[0-9]", digits):
        plain = digits.replace(",", ".")
    else:  # A version, an address or a code.
        return None
    value = float(f"{plain}e{found['exponent'] or 0}")
    if found["power"]:
        power = int(unicodedata.normalize("NFKC", found["power"].lstrip("^").replace("⁻", "-")))
        if not 1 <= value <= 100:
            return None
        value **= power
    values = [value, tidy(value * 1000)] if _DECIMAL_OR_GROUPED.fullmatch(digits) else [value]
    sign = -1 if found["sign"] else 1
    return Number(found.end(), tuple(sign * each for each in values), _precision(plain))


def _words(text: Text, at: int) -> Number | None:
    if half := _HALF.match(text.plain, at):
        return Number(half.end(), (0.5,), 0.01, is_part=True)
    if article := _ARTICLE.match(text.plain, at):
        number = _cardinal(text, article.end() + 1, "one ") or Number(
            article.end(), (1,), is_article=True
        )
    elif sign := re.match("minus |negative ", text.plain[at : at + 9]):
        positive = _cardinal(text, at + sign.end())
        return positive and positive._replace(values=(-positive.values[0],))
    elif cardinal := _cardinal(text, at):
        number = cardinal
    else:
        return None
    part = _PART.match(text.plain, number.end)
    if part and number.values[0] < _PARTS[part[1]]:
        # "A third attempt" and "two quarters" hold no fraction.
        following = text.word_after(part.end())
        sure = following == "of" or "-" in part[0] or part[1] != "quarter"
        if sure and (not number.is_article or not following or following in FUNCTION_WORDS):
            return Number(part.end(), (number.values[0] / _PARTS[part[1]],), 0.01, is_part=True)
    return number


def _cardinal(text: Text, at: int, article: str = "") -> Number | None:
    """The longest run of words that is one number: "five" in "five and six"."""
    found = _WORDS.match(text.plain, at)
    if not found or (article and not found[0].startswith(tuple(SCALES))):
        return None
    number = None
    for word in re.finditer(_CARDINAL, found[0]):
        words = found[0][: word.end()]
        if " and " in words and not re.search("(?:hundred|thousand|illion) and ", words):
            break
        digits = alpha2digit(article + words, "en", 0)
        if not re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", digits):
            break
        number = Number(at + word.end(), (float(digits),), _precision(digits))
    return number


def _precision(digits: str) -> float:
    """The value of the last significant digit. A large number's final zeros may be rounding."""
    whole, _, decimals = digits.partition(".")
    if decimals or len(whole) < 4:
        return 10.0 ** -len(decimals)
    return 10.0 ** (len(whole) - len(whole.rstrip("0")))
