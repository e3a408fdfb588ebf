"""The base of knowledge resources that are long lists of word pairs."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from eop_py.contracts.knowledge import Knowledge, Relation, Word, WordPair
from eop_py.system.downloads.resource import Resource
from eop_py.toolkit.indexes import cached_arrays
from eop_py.toolkit.lexical import PhraseOptions
from eop_py.toolkit.phrases import has_outer_hyphen
from eop_py.toolkit.rule_index import Rule, RuleIndex, index_arrays


class RuleTable(Knowledge):
    """A resource whose rules are read once, into an index in the cache.

    Set `source`, and implement `location` and `read`. This class adds phrases and converses: a
    symmetric relation holds both ways, and a hypernym implies the hyponym.
    """

    options: PhraseOptions
    source: ClassVar[str]
    """The resource's name in explanations."""
    written_by_user: ClassVar[bool] = False
    """Whether the rules are the user's own. If so, their relations are `in_domain` and keep the
    file's order, and `eop knowledge` lists those that never fire."""

    @abstractmethod
    def location(self) -> Path | Resource:
        """Return the user's file or folder, or the download, that holds the rules."""

    @abstractmethod
    def read(self, path: Path) -> Iterable[Rule]:
        """Yield the rules at the `location`. Raise `EopError`, with the line, for a bad one."""

    def resources(self) -> Sequence[Resource]:
        """Return the `location` if it is a download."""
        return [found] if isinstance(found := self.location(), Resource) else []

    def prepare(self) -> None:
        """Open the index, building it if need be. Raises `EopError` if the file is bad."""
        _ = self.index

    def fingerprint(self) -> str:
        """Return the hash of `Component.fingerprint`, for which a large file is read only once."""
        return self._fingerprint

    @cached_property
    def _fingerprint(self) -> str:
        return super().fingerprint()

    @cached_property
    def index(self) -> RuleIndex:
        """The rules, as they were when this was first used."""
        return RuleIndex(
            cached_arrays(
                type(self).__name__.lower(),
                self.location(),
                self.fingerprint(),
                lambda path: index_arrays(self.read(path), self._spellings),
            )
        )

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        """Return, for each pair, the relations of the rules that apply to it."""
        between = self.index.between
        return [
            self._relations(self._fitting(rules, a, b)) if (rules := between(a[0], b[0])) else ()
            for a, b in pairs
        ]

    def rules_for(self, left: Word, right: Word) -> list[Rule]:
        """Return the rules that apply from `left` to `right`."""
        return self._fitting(self.index.between(left.lemma, right.lemma), left, right)

    def related_words(self, word: Word) -> Iterable[str]:
        """Return the words that any rule leads to from `word`."""
        return self.index.rights(word.lemma)

    def phrases(self, candidates: Sequence[str]) -> Collection[str]:
        """Return the candidates that are either side of a rule."""
        return list(filter(self.index.has, candidates)) if self.options.phrases else ()

    def longest_phrases(self, first_words: Sequence[str]) -> Sequence[int]:
        """Return, for each word, the most words in a side of a rule that begins with it."""
        if not self.options.phrases:
            return [0] * len(first_words)
        return list(map(self.index.longest, first_words))

    def _spellings(self, entry: str) -> list[str]:
        return [entry] if has_outer_hyphen(entry) else self.options.spellings(entry)

    def _fitting(self, rules: list[Rule], left: Word, right: Word) -> list[Rule]:
        if self.options.lookup == "lemma":
            return rules
        tags = {left.pos, right.pos} - {None}
        return [rule for rule in rules if not rule.tags or tags.issubset(rule.tags)]

    def _relations(self, rules: list[Rule]) -> list[Relation]:
        if self.written_by_user:
            distinct = list(dict.fromkeys(rule._replace(line=0) for rule in rules))
        else:
            strongest: dict[str, Rule] = {}
            for rule in sorted(rules, key=lambda rule: -rule.strength):
                strongest.setdefault(rule.kind, rule)
            distinct = list(strongest.values())
        return [
            Relation(rule.kind, self.source, rule.strength, in_domain=self.written_by_user)
            for rule in distinct
        ]
