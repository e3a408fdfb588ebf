"""Accuracy for each value of the data's other columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from eop_py.core.pairs import Pair

_MOST_COLUMNS = 20
_MOST_VALUES = 30
_RANGES = 5
_LONGEST_VALUE = 80


@dataclass(frozen=True)
class Group:
    name: str
    pairs: int
    accuracy: float


@dataclass(frozen=True)
class Breakdown:
    column: str
    groups: list[Group]
    group_of: list[int]
    """Each pair's index into `groups`."""


def break_down(pairs: Sequence[Pair], right: Sequence[bool]) -> list[Breakdown]:
    """Return the accuracy by the values of each extra column, and by each side's length."""
    names = list(dict.fromkeys(name for pair in pairs for name in pair.extra))[:_MOST_COLUMNS]
    groupings = {name: _grouped([_cell(pair.extra.get(name)) for pair in pairs]) for name in names}
    groupings["words in the text"] = _ranges([len(pair.text.split()) for pair in pairs])
    groupings["words in the hypothesis"] = _ranges([len(p.hypothesis.split()) for p in pairs])
    breakdowns = []
    for column, (values, group_of) in groupings.items():
        if len(values) > 1:
            sizes, hits = np.bincount(group_of).tolist(), np.bincount(group_of, right).tolist()
            groups = [
                Group(value, size, hit / size)
                for value, size, hit in zip(values, sizes, hits, strict=True)
            ]
            breakdowns.append(Breakdown(column, groups, group_of))
    return breakdowns


def _cell(value: object) -> str:
    return "(none)" if value is None or value == "" else str(value)[:_LONGEST_VALUE]


def _grouped(cells: list[str]) -> tuple[list[str], list[int]]:
    """The groups' names and each cell's group. A column of ids or free text has no groups."""
    counts = Counter(cells)
    if len(counts) > _MOST_VALUES and (numbers := _numbers(cells)):
        return _ranges(numbers)
    if len(counts) > max(len(cells) / 2, 2):
        return [], []
    values = sorted(value for value, _ in counts.most_common(_MOST_VALUES))
    if _numbers(values):
        values.sort(key=float)
    place = {value: index for index, value in enumerate(values)}
    others = [f"({len(counts) - len(values):,} others)"] if len(counts) > len(values) else []
    return values + others, [place.get(cell, len(values)) for cell in cells]


def _numbers(cells: list[str]) -> list[float] | None:
    try:
        numbers = list(map(float, cells))
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def _ranges(numbers: Sequence[float]) -> tuple[list[str], list[int]]:
    """The names of ranges that hold about equally many numbers, and each number's range."""
    ordered = np.sort(numbers)
    lows = np.unique(ordered[np.arange(_RANGES) * len(ordered) // _RANGES])
    starts = [*ordered.searchsorted(lows), len(ordered)]
    names = [
        " to ".join(dict.fromkeys([f"{ordered[start]:g}", f"{ordered[end - 1]:g}"]))
        for start, end in pairwise(starts)
    ]
    return names, (lows.searchsorted(numbers, "right") - 1).tolist()
