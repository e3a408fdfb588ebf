"""Finds how an answer's figures follow by arithmetic from those that it was given.

Judges cannot calculate, so they are shown the working. Any number can be made from enough others,
so the operands are few, their dimensions must fit, and the result must be exact.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import NamedTuple

from eop_py.toolkit.quantities import TIMES, Quantity, find_quantities

_MAX_OPERANDS = 12
_MAX_UNSTATED = 60
"""In one answer. The search is quadratic in their number, so past this none is made."""
_HALF = re.compile(r"(?i)\bhalf\b|\bhalved\b")


class Working(NamedTuple):
    result: Quantity
    equation: str


class Figures(NamedTuple):
    """The quantities of one fact."""

    stated: Sequence[Quantity]
    """Those that its evidence or the question gives."""
    unstated: Sequence[Quantity]
    nearby: Sequence[Quantity]
    """The quantities of its best evidence."""
    is_result: bool = False
    """Whether it says that it gives a result, such as a total or a difference."""


def operands_in(text: str) -> list[Quantity]:
    """Return the quantities that can be calculated with, and 50% for "half"."""
    return calculable(find_quantities(_HALF.sub("50%", text)))


def calculable(quantities: Iterable[Quantity]) -> list[Quantity]:
    return [
        each
        for each in quantities
        if each.dimension not in (*TIMES, "ordinal")
        and not each.ends
        and _value(each) not in (0, 1)
    ]


def workings(facts: Sequence[Figures], asked: Sequence[Quantity]) -> list[list[Working]]:
    """Return each fact's workings. A figure that has been worked out can be used for the next."""
    found: list[list[Working]] = [[] for _ in facts]
    has_progressed = sum(len(fact.unstated) for fact in facts) <= _MAX_UNSTATED
    while has_progressed:
        has_progressed = False
        for fact, own in zip(facts, found, strict=True):
            for claimed in fact.unstated:
                if any(claimed is each.result for each in own):
                    continue
                beside = [*fact.stated, *(each.result for each in own)]
                elsewhere = [each.result for other in found for each in other]
                elsewhere += [each for other in facts for each in other.stated]
                elsewhere[:0] = _with_unit(asked, claimed)
                if equation := _equation(claimed, beside, elsewhere, fact):
                    own.append(Working(claimed, equation))
                    has_progressed = True
    return found


def _with_unit(asked: Sequence[Quantity], claimed: Quantity) -> list[Quantity]:
    """Add each bare number in the claim's unit too, since people write "I paid 18 to park"."""
    bare = (each for each in asked if each.dimension == "number" and claimed.dimension != "percent")
    return [
        *asked,
        *(replace(each, dimension=claimed.dimension, unit=claimed.unit) for each in bare),
    ]


def _equation(
    claimed: Quantity, beside: Sequence[Quantity], elsewhere: Sequence[Quantity], fact: Figures
) -> str | None:
    """Try the fact's own figures first.

    A wrong figure is often the sum or difference of two in the sources by chance. So both operands
    come from there only if the fact announces a result, or if one of them is a percentage.
    """
    said = _distinct([*beside, *elsewhere], claimed)[:_MAX_OPERANDS]
    sourced = _distinct(fact.nearby, claimed)[:_MAX_OPERANDS]
    pairs = [*permutations(said, 2)]
    pairs += [pair for a in said for b in sourced for pair in ((a, b), (b, a))]
    pairs += [
        (a, b)
        for a, b in permutations(sourced, 2)
        if fact.is_result or (a.dimension != "percent" and b.dimension == "percent")
    ]
    candidates = [each for a, b in pairs for each in _of_two(claimed, a, b)]
    for size in (3, 4):
        for operands in combinations(beside[:_MAX_OPERANDS], size):
            candidates += _of_several(claimed, operands)
    for value, written in candidates:
        if math.isclose(round(value, 2), _value(claimed)):
            return f"{written} = {_bare(claimed)}."
    return _share(claimed, beside) or _share(claimed, fact.nearby)


def _of_two(claimed: Quantity, a: Quantity, b: Quantity) -> Iterator[tuple[float, str]]:
    """Yield the value and the wording of each operation that can give the claimed dimension."""
    if not _is_like(a, claimed):
        return
    x, y, left, right = _value(a), _value(b), _bare(a), _bare(b)
    if _is_like(b, claimed):
        yield x + y, f"{left} + {right}"
        yield x - y, f"{left} minus {right}" if y < 0 else f"{left} - {right}"
    if b.dimension == "percent" and a.dimension != "percent":
        yield x * y / 100, f"{right} of {left}"
        yield x * (1 + y / 100), f"{left} plus {right}"
        yield x * (1 - y / 100), f"{left} less {right}"
    elif b.dimension == "number" or _is_price(a, b):
        yield x * y, f"{left} \u00d7 {right}"
        if not a.per:
            yield x / y, f"{left} / {right}"


def _of_several(claimed: Quantity, operands: Sequence[Quantity]) -> Iterator[tuple[float, str]]:
    values, words = [*map(_value, operands)], [*map(_bare, operands)]
    alike = sum(_is_like(each, claimed) for each in operands)
    if alike == len(operands):
        yield sum(values), " + ".join(words)
    elif alike == 1 and sum(each.dimension == claimed.dimension for each in operands) == 1:
        yield math.prod(values), " \u00d7 ".join(words)


def _share(claimed: Quantity, operands: Sequence[Quantity]) -> str | None:
    """A percentage is rounded, so it may come only from two figures that stand together."""
    if claimed.dimension != "percent" or len(operands) > 4:
        return None
    for a, b in permutations(operands, 2):
        if a.dimension != "percent" and (a.dimension, a.unit) == (b.dimension, b.unit):
            share = 100 * _value(a) / _value(b)
            rounding = min(claimed.precision, 1) / 2
            if abs(share - _value(claimed)) <= rounding:
                return f"{_bare(a)} is {_bare(claimed)} of {_bare(b)}."
            if abs(abs(share - 100) - _value(claimed)) <= rounding:
                change = "more" if share > 100 else "less"
                return f"{_bare(a)} is {_bare(claimed)} {change} than {_bare(b)}."
    return None


def _is_like(operand: Quantity, claimed: Quantity) -> bool:
    return (operand.dimension, operand.unit) == (claimed.dimension, claimed.unit)


def _is_price(price: Quantity, amount: Quantity) -> bool:
    return price.dimension == "money" and amount.dimension != "money"


def _distinct(quantities: Iterable[Quantity], claimed: Quantity) -> list[Quantity]:
    distinct = {(each.dimension, _value(each)): each for each in quantities}
    return [each for each in distinct.values() if _value(each) != _value(claimed)]


def _value(quantity: Quantity) -> float:
    return quantity.named.low


def _bare(quantity: Quantity) -> str:
    """The quantity's words without a bound such as "up to"."""
    return re.sub(rf"(?i)\s*{re.escape(quantity.marker)}\s*", "", quantity.text, count=1)
