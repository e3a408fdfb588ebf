"""Finds the scope of each operator.

Scope in English mostly follows word order, so the parse is used only to find where a scope ends.
The result is therefore robust to many attachment errors.
"""

from collections.abc import Callable, Iterator

from eop_py.core.analysis import Analysis
from eop_py.core.roles import Role
from eop_py.toolkit.polarity.inventory import Kind, Operator, Polarity, occurrences
from eop_py.toolkit.polarity.quantifiers import quantifier_scopes, selector_scopes
from eop_py.toolkit.polarity.reach import (
    Scope,
    adjuncts,
    clause_end,
    fronted,
    loose_phrase,
    rest_of_clause,
)
from eop_py.toolkit.polarity.syntax import (
    DEFINITE,
    ORDINALS,
    SPECIFIERS,
    SUBJECTS,
    clause_of,
    dependent,
    extent,
    noun_of,
    sentence_of,
)
from eop_py.toolkit.polarity.unmarked import unmarked_scopes

_MAX_OPEN = 50
"""Keeps the work linear however deeply operators nest."""


def scopes(analysis: Analysis) -> list[Scope]:
    """Return every scope in the analysis that is not plainly upward. Scopes may overlap."""
    found: list[Scope] = []
    open_scopes: list[Scope] = []
    for operator, words in occurrences(analysis):
        open_scopes = [
            scope for scope in open_scopes[-_MAX_OPEN:] if scope.tokens.stop > words.start
        ]
        above = [scope for scope in open_scopes if words.start in scope.tokens]
        if _opens_compound(analysis, words) or not _applies(analysis, operator, words, above):
            continue
        for scope in _FINDERS[operator.kind](analysis, operator, words):
            if scope.tokens and scope.polarity is not Polarity.UPWARD:
                found.append(scope)
                open_scopes.append(scope)
    return found + [scope for scope in unmarked_scopes(analysis, found) if scope.tokens]


def _opens_compound(analysis: Analysis, words: range) -> bool:
    """Whether it is an ordinal in a word such as "first-year", which ranks nothing."""
    following = analysis.tokens[words.stop : words.stop + 2]
    ordinal = analysis.tokens[words.start].lemma in ORDINALS
    return ordinal and [token.tag for token in following] == ["HYPH", "NN"]


def _applies(analysis: Analysis, operator: Operator, words: range, above: list[Scope]) -> bool:
    match operator.when:
        case "unlicensed":
            return not above
        case "negated":
            return len(above) == 1 and analysis.roles[above[0].operator.start] is Role.NEGATION
        case "affirmed":
            return dependent(analysis, clause_of(analysis, words.start), {Role.NEGATION}) is None
        case "repeated":
            before = analysis.tokens[max(words.start - 4, 0) : words.start]
            return any(token.lemma == analysis.tokens[words.start].lemma for token in before)
        case "clausal":
            after = analysis.tokens[words.stop : words.stop + 1]
            return any(token.word.endswith("ing") for token in after)
        case "bare":
            noun = noun_of(analysis, words)
            specified = words.start and analysis.tokens[words.start - 1].lemma == "a"
            specified = specified or dependent(analysis, noun, SPECIFIERS) is not None
            return not specified and (noun in words or analysis.tokens[noun].tag == "NN")
    return not (operator.restrictor is operator.scope is Polarity.UPWARD)


def _adverb(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    tokens = analysis.tokens
    clause = clause_of(analysis, words[-1])
    noun = noun_of(analysis, words)
    if words.stop <= noun < clause and analysis.roles[noun] not in SUBJECTS:
        # It negates one phrase before the verb: "a not very tall man left".
        yield Scope(words, range(words.stop, noun + 1), None)
        return
    yield from fronted(analysis, words, clause)
    after_verb = clause < words.start and tokens[clause].pos == "VERB"
    if (
        after_verb
        and tokens[clause].lemma != "be"
        and analysis.roles[words.start] is not Role.COORDINATOR
    ):
        yield Scope(words, range(words.stop, extent(analysis, clause).stop), None)
    else:
        yield from rest_of_clause(analysis, words, words.stop, clause, operator.scope)


def _degree(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    tokens, infinitive = analysis.tokens, words.stop + 1
    if [token.lemma for token in tokens[infinitive : infinitive + 1]] == ["for"]:
        infinitive += 2  # "Too heavy for me to lift."
    graded = any(token.pos != "VERB" or token.tag == "VBN" for token in tokens[words.stop :][:1])
    if graded and infinitive < len(tokens) and tokens[infinitive].tag == "TO":
        clause = clause_of(analysis, words.start)
        yield from rest_of_clause(analysis, words, infinitive, clause, operator.scope)
    else:
        yield Scope(words, range(words.stop, extent(analysis, noun_of(analysis, words)).stop), None)


def _habit(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    for phrase in adjuncts(analysis, clause_of(analysis, words.start)):
        if phrase != words:
            yield Scope(words, phrase, operator.scope)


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
        main = _main_clause(analysis, head, end) if words.start == 0 else None
        if roles[head] is Role.ROOT and main:
            end = main
        elif asks or roles[head] is Role.ROOT:
            polarity = None
    if tokens[words[-1]].pos == "ADP":
        yield from loose_phrase(analysis, words, end)
    elif words.start == 0:
        # An opening clause runs to its comma, wherever the parser attaches its last words.
        comma = next((i for i in range(end, len(tokens)) if tokens[i].word == ","), end)
        end = comma if comma < tokens[head].head else end
    yield Scope(words, range(words.stop, end), polarity)


def _main_clause(analysis: Analysis, verb: int, end: int) -> int | None:
    """Find the main clause if no comma marks it: "if it were a toy [we would keep it]"."""
    tokens = analysis.tokens
    starts = (i for i in range(verb + 1, end - 1) if tokens[i].tag == "PRP")
    return next((i for i in starts if tokens[i + 1].lemma in ("would", "will")), None)


def _predicate(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    tokens, roles = analysis.tokens, analysis.roles
    head = words.start
    attributive = roles[head] in (Role.MODIFIER, Role.COMPOUND) and tokens[head].head > head
    if attributive or tokens[head].pos == "INTJ":
        return
    is_verb = tokens[head].pos == "VERB"
    clause = clause_of(analysis, head)
    subject = dependent(analysis, clause, SUBJECTS)
    if subject is not None:
        acts = is_verb and roles[subject] is Role.SUBJECT
        yield Scope(words, extent(analysis, subject), operator.restrictor if acts else None)
    end = clause_end(analysis, words.stop, head if is_verb else clause)[0]
    after = (child for child in analysis.children[head] if child > head)
    complement = next((child for child in after if roles[child] is not Role.PARTICLE), None)
    inside = end
    if is_verb and complement is not None:
        inside = min(end, extent(analysis, complement).stop)
        if inside < end and tokens[inside].lemma == "from":
            inside = end
        # "Deny the charge" and "refuse politely" say nothing about other charges or manners.
        specific = words.stop < len(tokens) and (
            tokens[words.stop].lemma in DEFINITE or roles[words.stop] is Role.POSSESSOR
        )
        if roles[complement] is Role.ADVERBIAL or (specific and roles[complement] is Role.OBJECT):
            inside = words.stop
    yield Scope(words, range(words.stop, inside), operator.scope)
    yield Scope(words, range(max(inside, words.stop), end), None)


def _sentence(analysis: Analysis, operator: Operator, words: range) -> Iterator[Scope]:
    yield Scope(words, sentence_of(analysis, words.start), operator.scope)


_FINDERS: dict[Kind, Callable[[Analysis, Operator, range], Iterator[Scope]]] = {
    Kind.QUANTIFIER: quantifier_scopes,
    Kind.SELECTOR: selector_scopes,
    Kind.ADVERB: _adverb,
    Kind.DEGREE: _degree,
    Kind.HABIT: _habit,
    Kind.CONNECTIVE: _connective,
    Kind.PREDICATE: _predicate,
    Kind.SENTENCE: _sentence,
}
