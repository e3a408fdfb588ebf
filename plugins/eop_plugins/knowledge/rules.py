"""The user's own table of word relations, for domains that general resources do not cover."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from eop_py import (
    EopError,
    Knowledge,
    Relation,
    RelationKind,
    UserPath,
    Word,
    WordPair,
    normalise,
    suggest,
)
from eop_py.toolkit.lexical import LexicalOptions
from eop_py.toolkit.tables import name_key, read_table

_COLUMNS = ("left", "relation", "right")
_OTHER_SPELLINGS = {"entails": RelationKind.ENTAILMENT, "opposite": RelationKind.ANTONYM}
_KINDS = {name_key(kind): kind for kind in RelationKind} | _OTHER_SPELLINGS
_SYMMETRIC = ("synonym", "antonym", "cohyponym", "derivation", "similar", "related")
_CONVERSES = {RelationKind(kind): RelationKind(kind) for kind in _SYMMETRIC} | {
    RelationKind.HYPERNYM: RelationKind.HYPONYM,
    RelationKind.HYPONYM: RelationKind.HYPERNYM,
}
_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ SYM VERB X"


class RulesOptions(LexicalOptions):
    path: UserPath
    """A CSV, TSV or xlsx table: `left`, `relation`, `right`, and optionally `pos`, `strength`."""


class _Rule(NamedTuple):
    relation: Relation
    pos: str
    """The part of speech that both words must have, or "" for any."""


class Rules(Knowledge):
    options: RulesOptions

    def prepare(self) -> None:
        _ = self._rules

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        rules = self._rules
        return [
            [rule.relation for rule in found if self._fits(rule, a) and self._fits(rule, b)]
            if (found := rules.get((a.lemma, b.lemma)))
            else ()
            for a, b in pairs
        ]

    def _fits(self, rule: _Rule, word: Word) -> bool:
        if not rule.pos or self.options.lookup == "lemma" or word.pos is None:
            return True
        return rule.pos == word.pos or (rule.pos, word.pos) == ("NOUN", "PROPN")

    @cached_property
    def _rules(self) -> dict[tuple[str, str], dict[_Rule, None]]:
        rules: dict[tuple[str, str], dict[_Rule, None]] = {}
        for line, row in read_table(self.options.path, _COLUMNS):
            try:
                for words, rule in _parsed(row):
                    rules.setdefault(words, {})[rule] = None
            except EopError as error:
                raise EopError(f"{self.options.path}, line {line}: {error}") from None
        if not rules:
            raise EopError(f"{self.options.path} holds no rules.")
        return rules


def _parsed(row: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], _Rule]]:
    """A row's rule, and its converse if it has one."""
    cells = {name_key(column): normalise(text) for column, text in row.items()}
    if "left" not in cells:  # a table without a header
        cells = dict(zip((*_COLUMNS, "pos", "strength"), cells.values(), strict=False))
    left, name, right = (cells.get(column, "").lower() for column in _COLUMNS)
    if not (left and name and right):
        raise EopError("a rule needs a left word, a relation and a right word.")
    if not (kind := _KINDS.get(name_key(name))):
        raise EopError(f"unknown relation '{name}'. {suggest(name, RelationKind)}")
    pos = cells.get("pos", "").upper()
    if pos and pos not in _TAGS.split():
        raise EopError(f"unknown part of speech '{pos}'. {suggest(pos, _TAGS.lower().split())}")
    relation = Relation(kind, "rules", _strength(cells.get("strength") or "1"))
    yield (left, right), _Rule(relation, pos)
    if kind in _CONVERSES:
        yield (right, left), _Rule(relation._replace(kind=_CONVERSES[kind]), pos)


def _strength(text: str) -> float:
    with suppress(ValueError):
        # Below 1, a comma can only be a decimal one.
        if 0 <= (number := float(text.replace(",", "."))) <= 1:
            return number
    raise EopError(f"a strength is a number from 0 to 1, not '{text}'.")
