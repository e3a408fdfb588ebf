"""The scopes of a quantifier: the rest of its noun phrase (the restrictor), and its clause."""

from collections.abc import Iterator

from eop_py.core.analysis import Analysis
from eop_py.core.roles import Role
from eop_py.toolkit.polarity.inventory import Operator, Polarity
from eop_py.toolkit.polarity.reach import (
    Scope,
    fronted,
    loose_phrase,
    noun_phrase_end,
    rest_of_clause,
)
from eop_py.toolkit.polarity.syntax import NOUNS, SUBJECTS, clause_of, dependent, extent, noun_of

_AFLOAT = frozenset({Role.ADVERBIAL, Role.APPOSITION, Role.OTHER, Role.DETERMINER})


def quantifier_scopes(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    noun = noun_of(analysis, words)
    if (
        noun in words
        and analysis.roles[noun] in _AFLOAT
        and extent(analysis, noun).stop <= words.stop
    ):
        yield from _floating(analysis, operator, words, noun)
        return
    end = max(noun_phrase_end(analysis, noun), words.stop)
    if analysis.tokens[noun].head < 0:
        yield from _verbless(analysis, operator, words, end)
        return
    yield Scope(words, range(words.stop, end), operator.restrictor, restrictor=True)
    clause = clause_of(analysis, noun)
    yield from fronted(analysis, words, clause)
    if operator.scope is not operator.restrictor and clause < noun:
        yield from loose_phrase(analysis, words, end)
    polarity = _effect_on_clause(analysis, operator, noun, clause)
    if polarity is not Polarity.UPWARD:
        if clause < words.start and analysis.roles[noun] is not Role.CONJUNCT:
            yield Scope(words, range(clause, words.start), polarity)
        yield from rest_of_clause(analysis, words, end, clause, polarity)


def selector_scopes(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    noun = noun_of(analysis, words)
    end = noun_phrase_end(analysis, noun)
    yield Scope(words, range(words.stop, end), operator.restrictor, restrictor=True)
    if analysis.roles[noun] not in SUBJECTS:
        yield from loose_phrase(analysis, words, end)


def _effect_on_clause(
    analysis: Analysis, operator: Operator, noun: int, clause: int
) -> Polarity | None:
    """The effect on the verb: "speak to no one" negates it, but "leave with no money" does not."""
    tokens = analysis.tokens
    if operator.scope is Polarity.UPWARD:
        return operator.scope
    headed = analysis.roles[noun] is Role.PREPOSITION_OBJECT
    phrase = tokens[noun].head if headed else noun
    opening = tokens[extent(analysis, phrase).start]
    if opening.pos == "ADP" and (noun < clause or opening.lemma == "with"):
        return Polarity.UPWARD if analysis.roles[noun] not in SUBJECTS else operator.scope
    host = tokens[phrase].head
    in_noun_phrase = host not in (clause, -1) and tokens[host].pos in NOUNS and clause < noun
    return None if in_noun_phrase or opening.lemma == "for" else operator.scope


def _floating(analysis: Analysis, operator: Operator, words: range, head: int) -> Iterator[Scope]:
    """A quantifier away from its noun, as in "the dogs have all left", or used as an adverb."""
    clause = clause_of(analysis, head)
    subject = dependent(analysis, clause, SUBJECTS)
    if operator.scope is not Polarity.UPWARD:
        yield Scope(words, extent(analysis, clause), None)
    elif subject is not None:
        yield Scope(words, extent(analysis, subject), None)


def _verbless(analysis: Analysis, operator: Operator, words: range, end: int) -> Iterator[Scope]:
    """Handle a verb that was parsed as a noun. In "most dogs bark", it follows the plural."""
    tokens = analysis.tokens
    noun = next((i for i in range(words.stop, end) if tokens[i].pos == "NOUN"), end - 1)
    verbs = [
        i
        for i in range(noun + 1, end)
        if tokens[i - 1].tag == "NNS" and (tokens[i].pos == "NOUN" or tokens[i].lemma == "like")
    ]
    split = verbs[0] if verbs else noun + 1
    last = max((i for i in range(noun, end) if tokens[i].pos != "PUNCT"), default=noun)
    relative = dependent(analysis, noun, {Role.RELATIVE_CLAUSE}) is not None
    if relative and not verbs and tokens[last - 1].pos == "NOUN" and tokens[last].tag == "NNS":
        split = last  # "Every dog that has no collar barks."
    known = verbs or operator.scope is operator.restrictor
    yield Scope(words, range(words.stop, split), operator.restrictor, restrictor=True)
    yield Scope(words, range(split, end), operator.scope if known else None)
