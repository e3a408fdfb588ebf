"""How far an operator reaches: where its noun phrase or its clause ends."""

from collections.abc import Iterator
from typing import NamedTuple

from eop_py.core.analysis import Analysis
from eop_py.core.roles import Role
from eop_py.toolkit.polarity.inventory import Polarity
from eop_py.toolkit.polarity.syntax import (
    FINITE,
    SPECIFIERS,
    SUBJECTS,
    VERBS,
    clause_of,
    dependent,
    extent,
    heads_clause,
)

_NEW_CLAUSE = frozenset({"but", "if", "unless", "although", "though", "whereas", ";", ":"})
_LOOSE_CLAUSE = frozenset({"because", "since", "so", "while"})
_ADJUNCTS = frozenset({Role.ADVERBIAL, Role.PREPOSITION, Role.ADVERBIAL_CLAUSE})


class Scope(NamedTuple):
    """The tokens whose polarity one operator affects."""

    operator: range
    """The operator's own tokens."""
    tokens: range
    polarity: Polarity | None
    """The effect on those tokens, or None if it is ambiguous."""
    restrictor: bool = False


def noun_phrase_end(analysis: Analysis, noun: int) -> int:
    """Return the phrase's end. In "every dog and a cat", the second determiner starts a new one."""
    end, roles = extent(analysis, noun).stop, analysis.roles
    # These belong to the noun before them, though a parser may attach them to the verb.
    if end < len(roles) and analysis.tokens[end].lemma in ("of", "about"):
        headed = roles[end] is not Role.CASE
        end = extent(analysis, end if headed else analysis.tokens[end].head).stop
    conjunct = dependent(analysis, noun, {Role.CONJUNCT})
    if conjunct is not None and dependent(analysis, conjunct, SPECIFIERS) is not None:
        end = extent(analysis, conjunct).start
        end -= roles[end - 1] is Role.COORDINATOR
    return end


def loose_phrase(analysis: Analysis, words: range, start: int) -> Iterator[Scope]:
    """Mark a following prepositional phrase as unclear: "read all the books [in the room]"."""
    if start < len(analysis.tokens) and analysis.tokens[start].pos == "ADP":
        yield Scope(words, range(start, extent(analysis, clause_of(analysis, start)).stop), None)


def fronted(analysis: Analysis, words: range, clause: int) -> Iterator[Scope]:
    """Mark fronted adverbials as unclear: "[on Sundays] he does not work"."""
    for phrase in adjuncts(analysis, clause):
        if phrase.stop <= min(words.start, clause):
            yield Scope(words, phrase, None)


def adjuncts(analysis: Analysis, clause: int) -> Iterator[range]:
    """Yield the clause's adverbial phrases, except conditions, which have their own operator."""
    for child in analysis.children[clause]:
        if analysis.roles[child] in _ADJUNCTS:
            phrase = extent(analysis, child)
            if analysis.tokens[phrase.start].lemma != "if":
                yield phrase


def rest_of_clause(
    analysis: Analysis, words: range, start: int, clause: int, polarity: Polarity | None
) -> Iterator[Scope]:
    end, unclear_until = clause_end(analysis, start, clause)
    yield Scope(words, range(start, end), polarity)
    yield Scope(words, range(end, unclear_until), None)


def clause_end(analysis: Analysis, start: int, clause: int) -> tuple[int, int]:
    """Return where the clause's scope certainly ends, and where it may end.

    In "did not go because it rained", the reason may or may not be negated.
    """
    tokens, roles = analysis.tokens, analysis.roles
    end = extent(analysis, clause).stop
    for index in range(max(start, clause + 1), end):
        token, role = tokens[index], roles[index]
        if token.lemma in _NEW_CLAUSE:
            return index, index if token.pos != "ADP" else end
        if token.lemma in _LOOSE_CLAUSE and token.pos != "ADV":
            return index, end
        if token.word == "," and not _continues(analysis, index, end):
            return index, end
        if role is Role.CONJUNCT and heads_clause(analysis, index):
            first = extent(analysis, index).start
            first -= roles[first - 1] is Role.COORDINATOR
            if dependent(analysis, index, SUBJECTS) is not None:
                return first, first if token.head <= clause else end
            finite = token.tag in FINITE or dependent(analysis, index, {Role.AUXILIARY})
            finite = finite or tokens[first - 1].word == ","
            if finite and not _is_subject(analysis, start - 1, clause):
                return first, end
    return end, end


def _is_subject(analysis: Analysis, index: int, clause: int) -> bool:
    subject = dependent(analysis, clause, SUBJECTS)
    return subject is not None and index in extent(analysis, subject)


def _continues(analysis: Analysis, comma: int, end: int) -> bool:
    """Whether the clause goes on past this comma, as in a list or before a conjunction."""
    tokens = analysis.tokens
    if comma + 1 < end and tokens[comma + 1].lemma in ("but", "and", "if"):
        return True
    head = tokens[comma].head
    if head < 0 or tokens[head].pos in VERBS:
        return False
    listed = analysis.roles[head] is Role.CONJUNCT
    return listed or head > comma or dependent(analysis, head, {Role.CONJUNCT}) is not None
