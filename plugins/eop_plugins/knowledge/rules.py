"""The user's own table of word relations, for domains that general resources do not cover."""

import difflib
import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from eop_py import EopError, RelationKind, UserPath, normalise, suggest
from eop_py.toolkit.lexical import PhraseOptions
from eop_py.toolkit.rule_index import TAGS, Rule
from eop_py.toolkit.rule_tables import RuleTable
from eop_py.toolkit.tables import name_key, read_table

log = logging.getLogger(__name__)

_COLUMNS = ("left", "relation", "right")
_OPTIONAL_COLUMNS = ("pos", "strength")
_POS_COLUMNS = ("partofspeech", "upos", "postag")
_OTHER_SPELLINGS = {"entails": RelationKind.ENTAILMENT, "opposite": RelationKind.ANTONYM}
_KINDS = {name_key(kind): kind for kind in RelationKind} | _OTHER_SPELLINGS
_TAGS = {"": ()} | {tag: (tag,) for tag in TAGS} | {"NOUN": ("NOUN", "PROPN")}
_key = lru_cache(256)(name_key)


class RulesOptions(PhraseOptions):
    path: UserPath
    """A CSV, TSV or xlsx table: `left`, `relation`, `right`, and optionally `pos`, `strength`."""


class Rules(RuleTable):
    options: RulesOptions
    source = "rules"
    written_by_user = True

    def location(self) -> Path:
        return self.options.path

    def read(self, path: Path) -> Iterator[Rule]:
        rows = blank = 0
        for line, row in read_table(path, _COLUMNS):
            try:
                rule = _parsed(row, line)
            except EopError as error:
                raise EopError(f"{path}, line {line}: {error}") from None
            rows += 1
            if rule:
                yield rule
            else:
                blank += 1
        if not rows:
            raise EopError(f"{path} holds no rules.")
        if blank:
            log.warning("%s: left out the %d of %d rows that have no relation.", path, blank, rows)


def _parsed(row: Mapping[str, str], line: int) -> Rule | None:
    """The row's rule, or None if its relation has not been filled in yet."""
    cells = {_column(name): text for name, text in row.items()}
    if "left" not in cells:  # a table without a header
        cells = dict(zip((*_COLUMNS, *_OPTIONAL_COLUMNS), cells.values(), strict=False))
    left, name, right = (normalise(cells.get(column, "")).lower() for column in _COLUMNS)
    if not (left and right):
        raise EopError("a rule needs a left word, a relation and a right word.")
    if not name:
        return None
    if name == "relation":
        raise EopError("a header must name the columns 'left', 'relation' and 'right'.")
    if not (kind := _KINDS.get(_key(name))):
        raise EopError(f"unknown relation '{name}'. {suggest(name, RelationKind)}")
    pos = normalise(cells.get("pos", "")).upper()
    if pos not in _TAGS:
        raise EopError(f"unknown part of speech '{pos}'. {suggest(pos, map(str.lower, TAGS))}")
    strength = normalise(cells.get("strength", ""))
    return Rule(left, kind, right, _strength(strength) if strength else 1.0, _TAGS[pos], line)


@lru_cache(256)
def _column(name: str) -> str:
    """The column's usual name. Other columns are ignored, so a misspelt one must be refused."""
    key = name_key(name)
    if key in _POS_COLUMNS:
        return "pos"
    for meant in difflib.get_close_matches(key, _OPTIONAL_COLUMNS, cutoff=0.86):
        if key != meant:
            raise EopError(f"the column '{name}' looks like a misspelling of '{meant}'. Rename it.")
    return key


def _strength(text: str) -> float:
    with suppress(ValueError):
        # A strength is at most 1, so a comma can only be a decimal comma.
        if 0 <= (number := float(text.replace(",", "."))) <= 1:
            return number
    raise EopError(f"a strength is a number from 0 to 1, not '{text}'.")
