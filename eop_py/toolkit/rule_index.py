"""Rules between words or phrases, as flat arrays that are searched without being loaded."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eop_py.contracts.knowledge import RelationKind, canonical_spelling
from eop_py.toolkit.arrays import Arrays, offsets
from eop_py.toolkit.indexes import SortedWords

TAGS = tuple(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ SYM VERB X".split()  # noqa: SIM905
)
"""The Universal Dependencies tags to which a rule can be limited."""

_KINDS = tuple(RelationKind)
_KIND_NUMBERS = {kind: number for number, kind in enumerate(_KINDS)}
_SYMMETRIC = ("synonym", "antonym", "cohyponym", "derivation", "similar", "related")
_CONVERSES = {RelationKind(kind): RelationKind(kind) for kind in _SYMMETRIC} | {
    RelationKind.HYPERNYM: RelationKind.HYPONYM,
    RelationKind.HYPONYM: RelationKind.HYPERNYM,
}
_LONGEST_PHRASE = 255
# Flags for a link that is derived from a rule, and not written in the file.
_REVERSED, _LEFT_RESPELT, _RIGHT_RESPELT = 1, 2, 4


class Rule(NamedTuple):
    """What the right word or phrase is to the left one. Both are in lower case."""

    left: str
    kind: RelationKind
    right: str
    strength: float = 1.0
    tags: tuple[str, ...] = ()
    """Each word must have one of these `TAGS`. With none, any will do."""
    line: int = 0
    """The rule's line in its file."""


class RuleIndex:
    """Holds a link for each rule, each of its spellings and its converse, sorted by word pair."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._words = SortedWords(arrays)
        self._find = self._words.find
        # A memoryview gives a Python number several times faster than an array does.
        self._views = {name: values.data for name, values in arrays.items()}
        self._starts, self._rights = self._views["starts"], self._views["rights"]

    def between(self, left: str, right: str) -> list[Rule]:
        """Return the rules from `left` to `right`, in the order of their file."""
        found: list[Rule] = []
        if (source := self._find(left)) is None or (target := self._find(right)) is None:
            return found
        end = self._starts[source + 1]
        link = bisect_left(self._rights, target, self._starts[source], end)
        while link < end and self._rights[link] == target:
            found.append(self._rule(left, right, link))
            link += 1
        return found

    def rights(self, left: str) -> list[str]:
        """Return the words that any rule leads to from `left`, as their file spells them."""
        if (source := self._find(left)) is None:
            return []
        links = range(self._starts[source], self._starts[source + 1])
        flags = self._views["flags"]
        targets = {self._rights[link] for link in links if not flags[link] & _RIGHT_RESPELT}
        return [self._words[target] for target in sorted(targets)]

    def has(self, entry: str) -> bool:
        """Return whether `entry` is a spelling of either side of a rule."""
        return (word := self._find(entry)) is not None and bool(self._views["is_entry"][word])

    def longest(self, first_word: str) -> int:
        """Return the most words in an entry that begins with `first_word`, or 0 for none."""
        return 0 if (word := self._find(first_word)) is None else self._views["longest"][word]

    def lines(self) -> list[int]:
        """Return the lines of the file that hold a rule, in order."""
        return list(np.unique(self._arrays["lines"]).tolist())

    def on_lines(self, lines: Collection[int]) -> list[Rule]:
        """Return the rules on these lines as they are written there, in order."""
        arrays = self._arrays
        links = np.flatnonzero((arrays["flags"] == 0) & np.isin(arrays["lines"], list(lines)))
        sources = arrays["starts"].searchsorted(links, "right") - 1
        rules = (
            self._rule(self._words[source], self._words[self._rights[link]], link)
            for source, link in zip(sources.tolist(), links.tolist(), strict=True)
        )
        return sorted(rules, key=lambda rule: rule.line)

    def _rule(self, left: str, right: str, link: int) -> Rule:
        views = self._views
        kind, tags = _KINDS[views["kinds"][link]], _tags(views["tags"][link])
        return Rule(left, kind, right, views["strengths"][link], tags, views["lines"][link])


def index_arrays(rules: Iterable[Rule], spellings: Callable[[str], list[str]]) -> Arrays:
    """Return the arrays of a `RuleIndex`. `spellings` lists an entry's, as written first."""
    numbers, links = _links(rules, spellings)
    entries = len(numbers)
    longest: dict[str, int] = {}
    for entry in numbers:
        if " " in entry and entry == canonical_spelling(entry):
            first, *others = entry.split(" ")
            longest[first] = max(longest.get(first, 0), min(1 + len(others), _LONGEST_PHRASE))
    for first in longest:
        numbers.setdefault(first, len(numbers))
    words = sorted(numbers)
    number_at = np.array([numbers[word] for word in words], np.int32)
    position_of = np.argsort(number_at).astype(np.int32)

    lefts, rights = position_of[links.pop("lefts")], position_of[links.pop("rights")]
    order = np.lexsort((rights, lefts))  # It is stable, which keeps the order of the file.
    return {
        **SortedWords.arrays(words),
        "is_entry": number_at < entries,
        "longest": np.array([longest.get(word, 1) for word in words], np.uint8),
        "starts": offsets(np.bincount(lefts, minlength=len(words))),
        "rights": rights[order],
        **{name: column[order] for name, column in links.items()},
    }


def _links(
    rules: Iterable[Rule], spellings: Callable[[str], list[str]]
) -> tuple[dict[str, int], dict[str, NDArray[Any]]]:
    """A number for each spelling, and the links by column, in the order of the rules."""
    numbers: dict[str, int] = {}
    lefts, rights, lines = array("i"), array("i"), array("I")
    kinds, flags, tags, strengths = array("B"), array("B"), array("H"), array("d")

    def link(sources: list[int], kind: RelationKind, targets: list[int], flag: int) -> None:
        for source in sources:
            for target in targets:
                lefts.append(source)
                rights.append(target)
                kinds.append(_KIND_NUMBERS[kind])
                flags.append(
                    flag
                    | _LEFT_RESPELT * (source != sources[0])
                    | _RIGHT_RESPELT * (target != targets[0])
                )
                tags.append(_tag_bits(rule.tags))
                strengths.append(rule.strength)
                lines.append(rule.line)

    for rule in rules:
        left = [numbers.setdefault(spelt, len(numbers)) for spelt in spellings(rule.left)]
        right = [numbers.setdefault(spelt, len(numbers)) for spelt in spellings(rule.right)]
        link(left, rule.kind, right, 0)
        if converse := _CONVERSES.get(rule.kind):
            link(right, converse, left, _REVERSED)
    columns = {
        "lefts": lefts,
        "rights": rights,
        "kinds": kinds,
        "flags": flags,
        "tags": tags,
        "strengths": strengths,
        "lines": lines,
    }
    return numbers, {name: np.asarray(column) for name, column in columns.items()}


@cache
def _tag_bits(tags: tuple[str, ...]) -> int:
    return sum(1 << TAGS.index(tag) for tag in set(tags))


@cache
def _tags(bits: int) -> tuple[str, ...]:
    return tuple(tag for place, tag in enumerate(TAGS) if bits >> place & 1)
