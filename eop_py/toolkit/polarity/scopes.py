"""The stretch of text that each operator governs.

Scope in English mostly follows word order, so the parse only says where a stretch ends. That
makes the result hold up under many wrong attachments.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from eop_py.analysis import Analysis
from eop_py.roles import Role
from eop_py.toolkit.polarity.inventory import Kind, Operator, Polarity, occurrences
from eop_py.toolkit.polarity.syntax import (
    NOUNS,
    SUBJECTS,
    VERBS,
    clause_of,
    dependent,
    extent,
    heads_clause,
    noun_of,
    sentence_of,
)

_NEW_CLAUSE = frozenset({"but", "if", "unless", "although", "though", "whereas", ";", ":"})
_LOOSE_CLAUSE = frozenset({"because", "since", "so", "while"})
_DEFINITE = frozenset({"the", "this", "that", "these", "those"})
_TIMES = frozenset({"day", "night", "morning", "evening", "week", "weekend", "month", "year"})
_PRESENT = frozenset({"VBZ", "VBP", "MD"})
_FINITE = _PRESENT | {"VBD"}
_ADJUNCTS = frozenset({Role.ADVERBIAL, Role.PREPOSITION, Role.ADVERBIAL_CLAUSE})
_SPECIFIERS = frozenset({Role.DETERMINER, Role.NEGATION, Role.NUMBER, Role.POSSESSOR})
_QUANTITIES = frozenset({"many", "several", "few", "most", "more", "lot", "much"})


class Scope(NamedTuple):
    operator: range
    """The operator's own tokens."""
    tokens: range
    polarity: Polarity | None
    """None where it depends on the reading."""
    restrictor: bool = False


def scopes(analysis: Analysis) -> list[Scope]:
    """Every stretch that is not plainly upward. They nest, and may overlap."""
    found: list[Scope] = []
    licensed_until = 0
    for operator, words in occurrences(analysis):
        if operator.unless_licensed and words.start < licensed_until:
            continue
        if operator.restrictor is operator.scope is Polarity.UPWARD:
            continue
        for scope in _FINDERS[operator.kind](analysis, operator, words):
            if scope.tokens and scope.polarity is not Polarity.UPWARD:
                found.append(scope)
                licensed_until = max(licensed_until, scope.tokens.stop)
    return found + list(_generics(analysis, found))


def _quantifier(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    tokens, roles = analysis.tokens, analysis.roles
    noun = noun_of(analysis, words)
    if noun < words.stop and roles[noun] in (Role.ADVERBIAL, Role.APPOSITION):
        yield from _floating(analysis, operator, words, noun)
        return
    end = max(_noun_phrase_end(analysis, noun), words.stop)
    yield Scope(words, range(words.stop, end), operator.restrictor, restrictor=True)
    if tokens[noun].head < 0:
        return
    clause = clause_of(analysis, noun)
    yield from _fronted(analysis, words, clause)
    if operator.scope is not operator.restrictor and clause < noun:
        # In "read all the books in the room", the parser cannot tell what is in the room.
        follows = end < len(tokens) and tokens[end].pos == "ADP"
        if follows and tokens[noun].lemma not in _TIMES and not tokens[noun].lemma.endswith("day"):
            yield Scope(words, range(end, extent(analysis, clause).stop), None)
    if operator.scope is Polarity.UPWARD:
        return
    phrase = extent(analysis, noun).start
    oblique = roles[noun] is Role.PREPOSITION_OBJECT or tokens[phrase].pos == "ADP"
    if oblique and noun < clause:
        return
    # "Left with no money" negates only the money, but "spoke to no one" the speaking too.
    introducer = tokens[phrase - (roles[noun] is Role.PREPOSITION_OBJECT)].lemma
    polarity = None if oblique and introducer in ("with", "for", "of") else operator.scope
    if clause < words.start:
        yield Scope(words, range(clause, words.start), polarity)
    yield from _rest_of_clause(analysis, words, end, clause, polarity)


def _floating(analysis: Analysis, operator: Operator, words: range, head: int) -> Iterator[Scope]:
    """A quantifier away from its noun, as in "the dogs have all left", or used as an adverb."""
    clause = clause_of(analysis, head)
    subject = dependent(analysis, clause, SUBJECTS)
    if operator.scope is not Polarity.UPWARD:
        yield Scope(words, extent(analysis, clause), None)
    elif subject is not None:
        yield Scope(words, extent(analysis, subject), None)


def _selector(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    noun = noun_of(analysis, words)
    end = _noun_phrase_end(analysis, noun)
    yield Scope(words, range(words.stop, end), operator.restrictor, restrictor=True)
    if operator.restrictor is Polarity.NEITHER and analysis.roles[noun] not in SUBJECTS:
        yield Scope(words, range(end, extent(analysis, clause_of(analysis, noun)).stop), None)


def _adverb(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    tokens = analysis.tokens
    clause = clause_of(analysis, words[-1])
    noun = noun_of(analysis, words)
    if words.stop <= noun < clause and analysis.roles[noun] not in SUBJECTS:
        # It negates one phrase before the verb: "a not very tall man left".
        yield Scope(words, range(words.stop, noun + 1), None)
        return
    yield from _fronted(analysis, words, clause)
    if clause < words.start and tokens[clause].pos == "VERB" and tokens[clause].lemma != "be":
        yield Scope(words, range(words.stop, extent(analysis, clause).stop), None)
    else:
        yield from _rest_of_clause(analysis, words, words.stop, clause, operator.scope)


def _connective(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    tokens, roles = analysis.tokens, analysis.roles
    head = max(words, key=lambda index: tokens[index].head)
    end = max(extent(analysis, index).stop for index in words)
    polarity = operator.scope
    if end <= words.stop and tokens[head].head >= words.stop:
        head = tokens[head].head
        if tokens[words[-1]].pos != "ADP":
            head = clause_of(analysis, head)
        end = extent(analysis, head).stop
        # As a complement, "if" means "whether". As the root, the parser has lost the main clause.
        asks = roles[head] is Role.COMPLEMENT_CLAUSE and tokens[head].head < words.start
        if asks or roles[head] is Role.ROOT:
            polarity = None
    yield Scope(words, range(words.stop, end), polarity)


def _predicate(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    tokens, roles = analysis.tokens, analysis.roles
    head = words.start
    if roles[head] in (Role.MODIFIER, Role.COMPOUND) and tokens[head].head > head:
        return
    is_verb = tokens[head].pos == "VERB"
    clause = clause_of(analysis, head)
    subject = dependent(analysis, clause, SUBJECTS)
    if subject is not None and (roles[subject] is Role.PASSIVE_SUBJECT or not is_verb):
        yield Scope(words, extent(analysis, subject), None)
    end = _clause_end(analysis, words.stop, head if is_verb else clause)[0]
    complement = next(
        (child for child in analysis.children[head] if child > head and roles[child] != "particle"),
        None,
    )
    inside = end
    if is_verb and complement is not None:
        inside = min(end, extent(analysis, complement).stop)
        # To deny the charge, or to refuse politely, says nothing of other charges or manners.
        specific = words.stop < len(tokens) and (
            tokens[words.stop].lemma in _DEFINITE or roles[words.stop] is Role.POSSESSOR
        )
        if roles[complement] is Role.ADVERBIAL or (specific and roles[complement] is Role.OBJECT):
            inside = words.stop
    yield Scope(words, range(words.stop, inside), operator.scope)
    yield Scope(words, range(max(inside, words.stop), end), None)


def _sentence(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    yield Scope(words, sentence_of(analysis, words.start), operator.scope)


_FINDERS: dict[Kind, Callable[[Analysis, Operator, range], Iterator[Scope]]] = {
    Kind.QUANTIFIER: _quantifier,
    Kind.SELECTOR: _selector,
    Kind.ADVERB: _adverb,
    Kind.CONNECTIVE: _connective,
    Kind.PREDICATE: _predicate,
    Kind.SENTENCE: _sentence,
}


def _noun_phrase_end(analysis: Analysis, noun: int) -> int:
    """Before a conjunct with a determiner of its own: "every dog and a cat"."""
    end, roles = extent(analysis, noun).stop, analysis.roles
    conjunct = dependent(analysis, noun, {Role.CONJUNCT})
    if conjunct is not None and dependent(analysis, conjunct, _SPECIFIERS) is not None:
        end = extent(analysis, conjunct).start
        end -= roles[end - 1] is Role.COORDINATOR
    return end


def _fronted(analysis: Analysis, words: range, clause: int) -> Iterator[Scope]:
    """In "on Sundays he does not work", the operator may or may not reach back."""
    for child in analysis.children[clause]:
        if child < words.start and analysis.roles[child] in _ADJUNCTS:
            phrase = extent(analysis, child)
            if phrase.stop <= words.start and analysis.tokens[phrase.start].lemma != "if":
                yield Scope(words, phrase, None)


def _rest_of_clause(
    analysis: Analysis, words: range, start: int, clause: int, polarity: Polarity | None
) -> Iterator[Scope]:
    end, unclear_until = _clause_end(analysis, start, clause)
    yield Scope(words, range(start, end), polarity)
    yield Scope(words, range(end, unclear_until), None)


def _clause_end(analysis: Analysis, start: int, clause: int) -> tuple[int, int]:
    """Where the clause surely reaches, and where it may reach: "did not go because it rained"."""
    tokens, roles = analysis.tokens, analysis.roles
    end = extent(analysis, clause).stop
    for index in range(max(start, clause + 1), end):
        token, role = tokens[index], roles[index]
        if token.lemma in _NEW_CLAUSE:
            return index, index if token.pos != "ADP" else end
        if token.lemma in _LOOSE_CLAUSE and token.pos != "ADV":
            return index, end
        if token.word == "," and not _continues_list(analysis, index):
            return index, end
        if role is Role.CONJUNCT and heads_clause(analysis, index):
            first = extent(analysis, index).start
            first -= roles[first - 1] is Role.COORDINATOR
            if dependent(analysis, index, SUBJECTS) is not None:
                return first, first if token.head <= clause else end
            finite = token.tag in _FINITE or dependent(analysis, index, {Role.AUXILIARY})
            if finite and start > clause - 2 and not _is_subject(analysis, start - 1, clause):
                return first, end
    return end, end


def _is_subject(analysis: Analysis, index: int, clause: int) -> bool:
    subject = dependent(analysis, clause, SUBJECTS)
    return subject is not None and index in extent(analysis, subject)


def _continues_list(analysis: Analysis, comma: int) -> bool:
    tokens = analysis.tokens
    head = tokens[comma].head
    if head < 0 or tokens[head].pos in VERBS:
        return False
    listed = analysis.roles[head] is Role.CONJUNCT
    return listed or head > comma or dependent(analysis, head, {Role.CONJUNCT}) is not None


def _generics(analysis: Analysis, found: list[Scope]) -> Iterator[Scope]:
    """ "Birds fly" and "a bird can fly" are about birds as a kind: neither some nor all."""
    tokens, roles = analysis.tokens, analysis.roles
    quantified = {scope.tokens.start for scope in found if scope.restrictor}
    for index, role in enumerate(roles):
        if role not in SUBJECTS or tokens[index].head < index:
            continue
        token = tokens[index]
        if token.pos in NOUNS and token.pos != "NOUN" and token.lemma != "those":
            continue
        phrase = extent(analysis, index)
        first = tokens[phrase.start].lemma
        specified = dependent(analysis, index, _SPECIFIERS) is not None or token.pos == "NUM"
        if (specified and first not in ("a", "an")) or {first, token.lemma} & _QUANTITIES:
            continue
        if quantified.isdisjoint(phrase) and _is_timeless(analysis, token.head):
            yield Scope(range(index, index + 1), phrase, None, restrictor=True)


def _is_timeless(analysis: Analysis, verb: int) -> bool:
    tokens = analysis.tokens
    helper = dependent(analysis, verb, {Role.AUXILIARY, Role.COPULA})
    finite = tokens[verb if helper is None else helper]
    in_progress = tokens[verb].tag == "VBG" or any(
        tokens[child].tag == "VBG" and analysis.roles[child] is Role.AUXILIARY
        for child in analysis.children[verb]
    )
    return finite.tag in _PRESENT and not in_progress
