"""PPDB 2.0 (Pavlick et al. 2015): paraphrases, each with a score and an entailment relation."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from eop_py import EopError, OneOrMore, RelationKind, UserPath, normalise
from eop_py.toolkit.lexical import PhraseOptions, read_lines
from eop_py.toolkit.rule_index import Rule
from eop_py.toolkit.rule_tables import RuleTable

log = logging.getLogger(__name__)

Name = Literal[
    "equivalence", "forward_entailment", "reverse_entailment", "exclusion", "other_related"
]

# Each relation's name among the options, and what the paraphrase then is to the phrase.
_RELATIONS: dict[str, tuple[Name, RelationKind] | None] = {
    "Equivalence": ("equivalence", RelationKind.SYNONYM),
    "ForwardEntailment": ("forward_entailment", RelationKind.HYPERNYM),
    "ReverseEntailment": ("reverse_entailment", RelationKind.HYPONYM),
    "Exclusion": ("exclusion", RelationKind.ANTONYM),
    "OtherRelated": ("other_related", RelationKind.RELATED),
    "Independent": None,
}
_TAGS = {
    f"[{label}]": tags
    for labels, tags in {
        "NN NNS NNP NNPS": ("NOUN", "PROPN"),
        "VB VBD VBG VBN VBP VBZ": ("VERB", "AUX"),
        "JJ JJR JJS": ("ADJ",),
        "RB RBR RBS": ("ADV",),
    }.items()
    for label in labels.split()
}
_FORM = "LHS ||| phrase ||| paraphrase ||| features ||| alignment ||| relation"
_NONTERMINAL = re.compile(r"\[[^\s\[\]]+,\d+\]")
_SCORE = re.compile(r"(?<!\S)PPDB2\.0Score=(-?\d+\.?\d*(?:[eE][-+]?\d+)?)(?!\S)")
_SPACE_BEFORE_CLITIC = re.compile(r" (?=(?:'(?:s|d|m|ll|re|ve)?|n't)(?!\S))")
_BEST_RATING = 5


class PpdbOptions(PhraseOptions):
    path: UserPath
    """One of PPDB 2.0's files, gzipped or not, such as `ppdb-2.0-s-lexical.gz`."""
    relations: Annotated[tuple[Name, ...], OneOrMore] = (
        "equivalence",
        "forward_entailment",
        "reverse_entailment",
        "exclusion",
    )
    """The relations to use."""
    min_score: float = 0
    """Rules with a lower `PPDB2.0Score` are left out. It predicts a rating from 1 to 5."""


class _Line(NamedTuple):
    label: str
    phrase: str
    paraphrase: str
    score: float
    relation: str


class Ppdb(RuleTable):
    options: PpdbOptions
    source = "PPDB"

    def location(self) -> Path:
        return self.options.path

    def read(self, path: Path) -> Iterator[Rule]:
        read = kept = syntactic = 0
        for number, text in read_lines(path):
            try:
                line = _parsed(text)
            except EopError as error:
                raise EopError(f"{path}, line {number}: {error}") from None
            read += 1
            if line is None:
                syntactic += 1
            elif rule := self._rule(line, number):
                kept += 1
                yield rule
        if not read:
            raise EopError(f"{path} holds no rules.")
        message = "%s: kept %d of %d rules. Skipped %d with nonterminals."
        log.warning(message, path, kept, read, syntactic)

    def _rule(self, line: _Line, number: int) -> Rule | None:
        meaning = _RELATIONS[line.relation]
        if not meaning or meaning[0] not in self.options.relations:
            return None
        if line.score < self.options.min_score or line.phrase == line.paraphrase:
            return None
        if not (line.phrase and line.paraphrase):  # Some are only invisible characters.
            return None
        strength = min(max(line.score / _BEST_RATING, 0), 1)
        tags = _TAGS.get(line.label, ())
        return Rule(line.phrase, meaning[1], line.paraphrase, strength, tags, number)


def _parsed(text: str) -> _Line | None:
    """None for a rule with nonterminals, such as `[NN,1] of`, which needs a parse to apply."""
    fields = [field.strip(" \t") for field in text.split("|||")]
    if len(fields) != 6:
        older = " PPDB 1.0 has five, and no relations." if len(fields) == 5 else ""
        raise EopError(f"expected the six fields '{_FORM}', not {len(fields)}.{older}")
    label, phrase, paraphrase, features, _, relation = fields
    if _NONTERMINAL.search(phrase) or _NONTERMINAL.search(paraphrase):
        return None
    if relation not in _RELATIONS:
        raise EopError(f"unknown relation '{relation}'. PPDB's are {', '.join(_RELATIONS)}.")
    if not (score := _SCORE.search(features)):
        raise EopError("expected 'PPDB2.0Score=' and a number among the features.")
    if not (phrase and paraphrase):
        raise EopError("the phrase or the paraphrase is empty.")
    phrase, paraphrase = _as_written(phrase), _as_written(paraphrase)
    return _Line(label, phrase, paraphrase, float(score[1]), relation)


def _as_written(phrase: str) -> str:
    """PPDB's phrases are tokenised, as in "driver 's licence" and "do n't"."""
    return _SPACE_BEFORE_CLITIC.sub("", normalise(phrase).lower())
