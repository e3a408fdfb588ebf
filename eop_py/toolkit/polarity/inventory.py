"""The operators of a language, read from its data file, and where they occur in a text."""

import tomllib
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from importlib import resources
from typing import NamedTuple

from eop_py.core.analysis import Analysis, Token
from eop_py.core.roles import NEGATIVE_WORDS

_NUMBER = "#"
_SUPERLATIVE = "JJS"
_NEGATION_FORMS = {"n't": "not", "n\u2019t": "not", "nt": "not", "cannot": "not"}


class Polarity(StrEnum):
    """Which replacements of a word keep its sentence true."""

    UPWARD = auto()
    """The word may be replaced by a broader one."""
    DOWNWARD = auto()
    """The word may be replaced by a narrower one."""
    NEITHER = auto()


class Kind(StrEnum):
    """How an operator's arguments are found. The data file describes each."""

    QUANTIFIER = auto()
    SELECTOR = auto()
    ADVERB = auto()
    DEGREE = auto()
    HABIT = auto()
    CONNECTIVE = auto()
    PREDICATE = auto()
    SENTENCE = auto()


class Operator(NamedTuple):
    """An operator's effects on its restrictor and its scope. None means that it is ambiguous."""

    kind: Kind
    restrictor: Polarity | None = Polarity.UPWARD
    scope: Polarity | None = Polarity.UPWARD
    when: str = "always"
    """The condition under which the words are an operator, as the data file describes."""


class Occurrence(NamedTuple):
    operator: Operator
    words: range


class _Entry(NamedTuple):
    phrase: tuple[str, ...]
    operator: Operator


def occurrences(analysis: Analysis) -> Iterator[Occurrence]:
    """Yield the operators from left to right, taking the longest match at each position."""
    entries, tokens = _inventory(analysis.language), analysis.tokens
    words = [_NEGATION_FORMS.get(word := token.word.lower(), word) for token in tokens]
    free = 0
    for index, token in enumerate(tokens):
        candidates = (
            entries.get(words[index])
            or entries.get(token.lemma)
            or (token.pos == "NUM" and entries.get(_NUMBER))
        )
        if index < free or not (candidates or token.tag == _SUPERLATIVE):
            continue
        following = tokens[index + 1] if index + 1 < len(tokens) else token
        seconds = (words[min(index + 1, len(words) - 1)], following.lemma, _NUMBER)
        for phrase, operator in candidates or ():
            # Most candidates fail at their second word.
            possible = len(phrase) == 1 or phrase[1] in seconds
            if possible and _starts(tokens, words, index, phrase, operator):
                free = index + len(phrase) - (phrase[-1] == _NUMBER)
                yield Occurrence(operator, range(index, free))
                break
        else:
            if token.tag == _SUPERLATIVE:
                yield Occurrence(Operator(Kind.SELECTOR, Polarity.NEITHER), range(index, index + 1))


def _starts(
    tokens: Sequence[Token], words: list[str], start: int, phrase: Sequence[str], operator: Operator
) -> bool:
    if start + len(phrase) > len(tokens):
        return False
    for index, wanted in enumerate(phrase, start):
        if not (
            words[index] == wanted
            or (wanted == _NUMBER and tokens[index].pos == "NUM")
            or (operator.kind is Kind.PREDICATE and tokens[index].lemma == wanted)
        ):
            return False
    return True


@cache
def _inventory(language: str) -> dict[str, list[_Entry]]:
    """Entries by their first word, longest first. A language with no file has only negation."""
    if language not in NEGATIVE_WORDS:
        return {}
    file = resources.files(__package__) / f"{language}.toml"
    negation = {"adverb": [{"scope": "downward", "phrases": ",".join(NEGATIVE_WORDS[language])}]}
    tables = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else negation
    entries = [
        _Entry(
            tuple(phrase.split()),
            Operator(
                Kind(kind),
                _effect(group.get("restrictor", "upward")),
                _effect(group.get("scope", "upward")),
                group.get("when", "always"),
            ),
        )
        for kind, groups in tables.items()
        for group in groups
        for phrase in group["phrases"].split(",")
    ]
    by_first_word: dict[str, list[_Entry]] = {}
    for entry in sorted(entries, key=lambda entry: -len(entry.phrase)):
        by_first_word.setdefault(entry.phrase[0], []).append(entry)
    return by_first_word


def _effect(name: str) -> Polarity | None:
    return None if name == "unclear" else Polarity(name)
