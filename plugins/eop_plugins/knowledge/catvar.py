"""CatVar (Habash and Dorr 2003): clusters of the forms of a word across parts of speech."""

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

CATVAR = Resource(
    "catvar",
    "OSL-1.1; Habash and Dorr 2003",
    {"catvar21.signed": "1408eb72ab1b57a6a11dde1bcfdef167e9735886ebe1fecfef65dae4d857caa9"},
    (
        WebFolder(
            "https://raw.githubusercontent.com/nizarhabash1/catvar/"
            "849925e11458ee59c77175759a21d023698d2255"
        ),
    ),
)

_CLASSES = {"N": "n", "V": "v", "AJ": "a", "AV": "r"}
_ENTRY = re.compile(r"([^#]+)_(N|V|AJ|AV)(?:%\d*)?\s*(?:#|$)")
_VARIANT = (Relation(RelationKind.DERIVATION, "CatVar"),)


class CatVarOptions(LineFileOptions):
    relations: Annotated[tuple[Literal["derivation"], ...], OneOrMore] = ("derivation",)
    """CatVar has one relation: being in the same cluster."""
    path: UserPath | None = None
    """Your own file, with one cluster a line: `hunger_N#hunger_V#hungry_AJ`."""


class CatVar(LineFile):
    options: CatVarOptions
    published = CATVAR

    def prepare(self) -> None:
        _ = self._clusters

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        wanted = {word for pair in pairs for word in pair}
        clusters = {word: self._clusters_of(word) for word in wanted}
        return [() if clusters[a].isdisjoint(clusters[b]) else _VARIANT for a, b in pairs]

    def related_words(self, word: Word) -> Iterable[str]:
        own = self._clusters_of(word)
        return {lemma for lemma, found in self._clusters.items() for at, _ in found if at in own}

    def _clusters_of(self, word: Word) -> set[int]:
        classes = self.options.classes(word) if self.options.relations else ""
        entries = self._clusters.get(word.lemma, ())
        return {cluster for cluster, word_class in entries if word_class in classes}

    @cached_property
    def _clusters(self) -> dict[str, list[tuple[int, str]]]:
        clusters: dict[str, list[tuple[int, str]]] = {}
        for number, line in read_lines(self.file):
            if "#" not in line and not self.options.path:
                continue  # Most clusters have one word, and so relate nothing.
            entries = _ENTRY.findall(line)
            if len(entries) <= line.count("#"):
                raise EopError(f"{self.file}, line {number}: expected the form hunger_N#hungry_AJ")
            for lemma, tag in entries:
                key = lemma.strip().lower().replace("_", " ")
                clusters.setdefault(key, []).append((number, _CLASSES[tag]))
        return clusters
