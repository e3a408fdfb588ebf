"""VerbOcean (Chklovski and Pantel 2004): relations between verbs, mined from the web."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from eop_py import (
    EopError,
    OneOrMore,
    Relation,
    RelationKind,
    Resource,
    UserPath,
    WebFolder,
    Word,
    WordPair,
)
from eop_py.toolkit.lexical import LineFile, LineFileOptions, read_lines

VERBOCEAN = Resource(
    "verbocean",
    "provided as is (see the notice in the file); Chklovski and Pantel 2004",
    {
        "verbocean.unrefined.2004-05-20.txt": (
            "5eeeab2bf958040332b9fcc8c5021dcf676789cdb8ac633fd4b62f5969832a3d"
        )
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/hltfbk/Excitement-Open-Platform/"
            "e3dac653decf08ea3f31d9ab8a34c3a46692f72e/core/src/main/resources/VerbOcean"
        ),
    ),
)

Name = Literal["similar", "opposite_of", "stronger_than", "can_result_in", "happens_before"]

_KINDS = {
    "similar": RelationKind.SIMILAR,
    "opposite-of": RelationKind.ANTONYM,
    "stronger-than": RelationKind.STRONGER_THAN,
    "can-result-in": RelationKind.CAN_RESULT_IN,
    "happens-before": RelationKind.HAPPENS_BEFORE,
}
_NO_RELATION = ("unk", "low-vol")
_SYMMETRIC = ("similar", "opposite-of")
_LINE = re.compile(r"(.+?)\s+\[([a-z-]+)\]\s+(.+?)\s*::\s*(\d+\.?\d*)")
_TYPICAL_SCORE = 10


class VerbOceanOptions(LineFileOptions):
    relations: Annotated[tuple[Name, ...], OneOrMore] = ("similar", "opposite_of")
    """The relations to use."""
    min_score: float = 0
    """Entries that score lower are left out. Most score from 8 to 16."""
    path: UserPath | None = None
    """Your own file, with lines such as `abandon [similar] scrap :: 13.7`."""


class VerbOcean(LineFile):
    options: VerbOceanOptions
    published = VERBOCEAN

    def prepare(self) -> None:
        _ = self._entries

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        entries, classes = self._entries, self.options.classes
        return [
            [
                Relation(kind, "VerbOcean", score / (score + _TYPICAL_SCORE))
                for score, kind in sorted(found, reverse=True)
            ]
            if (found := entries.get((a.lemma, b.lemma)))
            and "v" in classes(a)
            and "v" in classes(b)
            else ()
            for a, b in pairs
        ]

    def related_words(self, word: Word) -> Iterable[str]:
        return [right for left, right in self._entries if left == word.lemma]

    @cached_property
    def _entries(self) -> dict[tuple[str, str], set[tuple[float, RelationKind]]]:
        chosen = {name.replace("_", "-") for name in self.options.relations}
        entries: dict[tuple[str, str], set[tuple[float, RelationKind]]] = {}
        for number, line in read_lines(self.file):
            parts = _LINE.fullmatch(line.lower())
            if not parts or (parts[2] not in _KINDS and parts[2] not in _NO_RELATION):
                raise EopError(
                    f"{self.file}, line {number}: expected a line like "
                    "'abandon [similar] scrap :: 13.7'"
                    f", with one of the relations {', '.join(_KINDS)}."
                )
            left, name, right, score = parts.groups()
            if name in chosen and float(score) >= self.options.min_score:
                for verbs in [(left, right), (right, left)][: 1 + (name in _SYMMETRIC)]:
                    entries.setdefault(verbs, set()).add((float(score), _KINDS[name]))
        return entries
