"""Reads units, and converts between them with Pint.

Pint is given only the names in en.toml, since it would read "a" as a year and "in" as an inch. It
is loaded by the first conversion, so finding quantities does not wait for it.
"""

import re
from functools import cache
from typing import Any, NamedTuple

from eop_py.toolkit.quantities.text import ENGLISH, Text, any_of


class Unit(NamedTuple):
    name: str
    dimension: str


class Conversion(NamedTuple):
    factor: float
    offset: float = 0


def _spellings() -> tuple[dict[str, Unit], dict[str, Unit]]:
    words, symbols = {}, {}
    for dimension, units in ENGLISH["units"].items():
        for name, spellings in units.items():
            for spelling in spellings.split("|"):
                if spelling.startswith("="):
                    symbols[spelling[1:]] = Unit(name, dimension)
                else:
                    for ending in ("", "s"):
                        words[spelling.replace("*", ending)] = Unit(name, dimension)
    return words, symbols


_WORDS, _SYMBOLS = _spellings()
_WORD = re.compile(rf"[ -]?({any_of(_WORDS)})(?:(?<=%)|(?!\w))")
_SYMBOL = re.compile(rf"[ \u00a0\u202f-]?({any_of(_SYMBOLS)})(?![\w&])")
_CALENDAR = {"month", "year", "decade", "century", "millennium"}
_NOT_IN_PINT = {"money", "percentage points"}


def read_unit(text: Text, at: int) -> tuple[Unit, int] | None:
    """The unit after the number that ends at `at`, and where it ends."""
    if found := _WORD.match(text.plain, at):
        return _WORDS[found[1]], found.end()
    if found := _SYMBOL.match(text.written, at):
        return _SYMBOLS[found[1]], found.end()
    return None


@cache
def conversions(dimension: str, source: str, target: str) -> tuple[Conversion, ...]:
    """The ways to turn one unit into another: none for two currencies, several for months."""
    if source == target:
        return (Conversion(1),)
    if dimension in _NOT_IN_PINT:
        if worth := ENGLISH["worth"].get(source, {}).get(target):
            return (Conversion(worth),)
        worth = ENGLISH["worth"].get(target, {}).get(source)
        return (Conversion(1 / worth),) if worth else ()
    if source in _CALENDAR and target not in _CALENDAR:
        return tuple(Conversion(size) for size in _calendar_sizes(source, target))
    if target in _CALENDAR and source not in _CALENDAR:
        return tuple(Conversion(1 / size) for size in _calendar_sizes(target, source))
    sources, targets = ([unit, *ENGLISH["other_sizes"].get(unit, ())] for unit in (source, target))
    if len(sources) == len(targets):  # Both are American, or both are imperial.
        pairs = list(zip(sources, targets, strict=True))
    else:
        pairs = [(a, b) for a in sources for b in targets]
    return tuple(dict.fromkeys(_by_pint(*pair) for pair in pairs))


def _calendar_sizes(calendar: str, fixed: str) -> list[float]:
    """People count a month as 30 or 31 days or 4 weeks, and a year as 365 or 366 or 52 weeks."""
    day = _by_pint("day", fixed).factor
    in_weeks = fixed in ("week", "fortnight")
    if calendar == "month":
        return [days * day for days in ((28, 31) if in_weeks else (30, 31))]
    years = _by_pint(calendar, "year").factor
    return [years * days * day for days in ((364, 366) if in_weeks else (365, 366))]


@cache
def _by_pint(source: str, target: str) -> Conversion:
    source, target = (unit.replace("decade", "ten_years") for unit in (source, target))
    zero, many = (_registry().Quantity(value, source).m_as(target) for value in (0, 1e6))
    return Conversion((many - zero) / 1e6, zero)


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry()
    registry.define("ten_years = 10 * year")  # Pint's decade is a factor of ten.
    return registry
