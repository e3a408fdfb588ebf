"""Which way a quantity may be changed while its sentence stays true.

"It cost over $50" reports a value, so "over $20" follows. "Orders over $50 ship free" sets a
threshold, so "over $80" follows and "over $20" does not.
"""

import re
from enum import Enum, auto

from eop_plugins.edas.quantities import vocabulary
from eop_plugins.edas.quantities.passage import Passage
from eop_py import Role, Token
from eop_py.toolkit.polarity import SUBJECTS, Polarity, Scope
from eop_py.toolkit.quantities import TIMES, Form, Quantity

_LINK = re.compile(r"of|aged|worth|\w{3,}ing")
_MAXIMA = {"up to", "at most", "no more than", "not more than", "a maximum of", "maximum of"}


class Direction(Enum):
    UPWARD = auto()
    """A report: a wider interval follows."""
    DOWNWARD = auto()
    """A threshold, a condition or a negation: a narrower interval follows."""
    LIMIT = auto()
    """The most that is allowed or possible: no other limit follows."""
    EITHER = auto()
    """A bound that may report a value or may set a rule."""
    UNKNOWN = auto()


def direction(side: Passage, quantity: Quantity) -> Direction:
    operators, above = _operators(side, quantity), side.ancestors(quantity)
    if operators and quantity.dimension in TIMES and all(_is_ranking(side, s) for s in operators):
        return Direction.EITHER if quantity.form is Form.BOUND else Direction.UPWARD
    if operators:
        is_clear = [scope.polarity for scope in operators] == [Polarity.DOWNWARD]
        if above and all(scope.operator.start > side.span(quantity)[-1] for scope in operators):
            # A later negation does not change which cases a rule is about.
            is_clear |= _in_a_rule(side, quantity, above) is Direction.DOWNWARD
        return Direction.DOWNWARD if is_clear else Direction.UNKNOWN
    if not above:
        return Direction.UNKNOWN
    return _in_a_rule(side, quantity, above) or _in_its_clause(side, quantity, above)


def is_governed(side: Passage, quantity: Quantity) -> bool:
    """Whether the quantity is in the scope of a negation, a condition or the like."""
    return bool(_operators(side, quantity))


def is_state(side: Passage, quantity: Quantity) -> bool:
    """Whether the quantity's clause says that something is open, free, allowed or the like."""
    verb = side.verb(quantity)
    if verb is None:
        return False
    head = side.tokens[verb]
    if head.lemma == "apply" and head.tag in ("VBP", "VBZ"):
        return True
    near = [head, *side.dependents(verb)] if head.lemma == "be" or head.tag == "VBN" else []
    if head.lemma in ("stay", "remain", "travel", "ship", "ride", "eat", "park", "go"):
        near = side.dependents(verb)
    return any(token.word.lower() in vocabulary.STATES for token in near)


def is_permission(side: Passage, quantity: Quantity) -> bool:
    return bool(vocabulary.PERMISSIONS & _governing_words(side, side.ancestors(quantity)))


def is_past(side: Passage, verb: int) -> bool:
    while side.analysis.roles[verb] is Role.CONJUNCT and side.tokens[verb].tag in ("VB", "VBN"):
        verb = side.tokens[verb].head
    auxiliaries = side.dependents(verb, Role.AUXILIARY)
    if not auxiliaries:
        return side.tokens[verb].tag in ("VBD", "VBN")
    return any(token.tag == "VBD" or token.lemma == "have" for token in auxiliaries)


def _operators(side: Passage, quantity: Quantity) -> list[Scope]:
    """The operators above the quantity, apart from its own words and the "only" of "only $5"."""
    span = side.span(quantity)
    start = span.start - any(token.lemma in ("only", "just") for token in side.before(quantity, 1))
    return [
        scope
        for scope in side.scopes
        if span[-1] in scope.tokens
        and scope.polarity is not Polarity.UPWARD
        and not (scope.operator.start < span.stop and start < scope.operator.stop)
        and not _is_generic_or_when(side, scope)
    ]


def _is_ranking(side: Passage, scope: Scope) -> bool:
    """Whether the scope's operator is a word such as "first" or "biggest"."""
    first = side.tokens[scope.operator.start]
    is_superlative = first.tag == "JJS" and first.word.lower() not in ("most", "least", "fewest")
    return is_superlative or first.lemma in ("first", "last", "next")


def _is_generic_or_when(side: Passage, scope: Scope) -> bool:
    """Whether the scope is that of a generic subject or of "when", which `_in_a_rule` handles."""
    first = scope.operator.start
    is_generic = scope.restrictor and first in scope.tokens
    return scope.polarity is None and (is_generic or side.tokens[first].lemma == "when")


def _governing_words(side: Passage, above: list[int]) -> set[str]:
    auxiliaries = [token for at in above for token in side.dependents(at, Role.AUXILIARY)]
    return {token.lemma for token in (*auxiliaries, *(side.tokens[at] for at in above))}


def _in_a_rule(side: Passage, quantity: Quantity, above: list[int]) -> Direction | None:
    """The direction, if the quantity selects a rule's cases: "orders [over $50] ship free"."""
    roles, past = side.analysis.roles, is_past(side, above[-1])
    for at in above:
        opening = {token.lemma for token in side.dependents(at, Role.MARKER, Role.ADVERBIAL)}
        if roles[at] is Role.ADVERBIAL_CLAUSE and opening & vocabulary.CONDITIONS:
            unclear = past or opening & {"unless", "until"}
            return Direction.UNKNOWN if unclear else Direction.DOWNWARD
    if _ends_a_generic_subject(side, quantity):
        return Direction.DOWNWARD
    for at in _restricted_nouns(side, quantity, above):
        specifiers = {
            token.lemma
            for token in side.dependents(at, Role.DETERMINER, Role.POSSESSOR, Role.NUMBER)
        }
        token = side.tokens[at]
        if vocabulary.UNIVERSALS & {token.word.lower(), *specifiers}:
            return Direction.DOWNWARD
        is_generic = (token.tag == "NNS" and not specifiers) or (
            specifiers & {"a", "an"} and roles[at] in SUBJECTS and not past
        )
        if is_generic:
            applies_to = side.tokens[token.head].lemma in ("on", "for", "to")
            general = not past and (roles[at] in SUBJECTS or applies_to or at == above[-1])
            return Direction.DOWNWARD if general else Direction.UNKNOWN
    root = above[-1]
    if side.tokens[root].tag == "VB" and not side.dependents(root, Role.AUXILIARY, *SUBJECTS):
        later = {token.lemma for token in side.after(quantity, 4)}
        rewards = later & {"get", "receive", "earn", "qualify", "save"}  # "Spend $50 and get..."
        if rewards:
            return Direction.DOWNWARD
        return Direction.EITHER if quantity.form is Form.BOUND else None
    return None


def _ends_a_generic_subject(side: Passage, quantity: Quantity) -> bool:
    """Whether the quantity ends a generic subject: "forms sent [after 1 May] will be refused".

    The test uses tags only, because the parser often misreads such a sentence.
    """
    tags = [token.tag for token in (*side.before(quantity, 2), *side.after(quantity, 1))]
    return tags[:2] in (["NNS", "VBN"], ["NNS", "VBD"]) and tags[2:] in (["MD"], ["VBP"])


def _restricted_nouns(side: Passage, quantity: Quantity, above: list[int]) -> list[int]:
    """The nouns that the quantity restricts, as "over $50" does "orders"."""
    span = side.span(quantity)
    nouns = [
        at
        for at in above
        if side.tokens[at].pos in ("NOUN", "PRON", "DET")
        and not (quantity.dimension == "number" and span.stop <= at < span.stop + 3)
    ]
    previous = span.start - 1
    if previous > 0 and _LINK.fullmatch(side.tokens[previous].word.lower()):
        previous -= 1
    by_size = quantity.dimension not in TIMES and quantity.marker not in ("within", "after")
    if previous >= 0 and by_size and _may_be_restricted(side.tokens[previous]):
        nouns.insert(0, previous)
    return nouns


def _may_be_restricted(token: Token) -> bool:
    return token.tag == "NNS" or token.word.lower() in vocabulary.UNIVERSALS - {"all", "each"}


def _in_its_clause(side: Passage, quantity: Quantity, above: list[int]) -> Direction:
    """The direction that the quantity's own clause gives it, by its verb, tense and modals."""
    verb = side.verb(quantity)
    past = verb is not None and is_past(side, verb)
    governing = _governing_words(side, above)
    is_time = quantity.dimension in TIMES
    is_window = is_time or quantity.marker in ("within", "after", "before")
    is_threshold = quantity.form is Form.BOUND and quantity.dimension != "duration"
    if is_state(side, quantity) and (is_window or is_threshold):
        if quantity.marker in _MAXIMA:
            return Direction.LIMIT
        if not past or quantity.ends:
            return Direction.DOWNWARD
        return Direction.UPWARD if quantity.form is Form.EXACT else Direction.EITHER
    if quantity.form in (Form.EXACT, Form.APPROXIMATE):
        return Direction.UPWARD
    if quantity.marker == "up to" or vocabulary.LIMITS & governing:
        return Direction.UNKNOWN if past else Direction.LIMIT
    if vocabulary.PERMISSIONS & governing:
        if quantity.marker in _MAXIMA:
            return Direction.LIMIT
        return Direction.DOWNWARD if is_window and not past else Direction.UNKNOWN
    if past or verb is None:
        return Direction.UPWARD if past else Direction.UNKNOWN
    if not is_window:
        return Direction.UPWARD if _is_argument(side, quantity, verb) else Direction.EITHER
    if governing & {"must", "should", "need", "require", "have"}:
        return Direction.EITHER  # A looser deadline follows by logic, but misleads.
    lemma = side.tokens[verb].lemma
    is_event = lemma in vocabulary.EVENTS or "will" in governing
    if lemma == "be":  # "The talk is after 3 pm" is one event, and "check-in is" a rule.
        subjects = (
            at for at in side.analysis.children[verb] if side.analysis.roles[at] in SUBJECTS
        )
        is_event |= any(side.dependents(at, Role.DETERMINER, Role.POSSESSOR) for at in subjects)
    return Direction.UPWARD if is_event else Direction.EITHER


def _is_argument(side: Passage, quantity: Quantity, verb: int) -> bool:
    """Whether the amount is the verb's argument: "weighs over 5 kg", not "sounds above 80 °C"."""
    above = side.ancestors(quantity)
    between = above[: above.index(verb)]
    harmless = {"of", "by", *(("for", "in") if quantity.dimension == "duration" else ())}
    if any(
        side.tokens[at].pos == "ADP" and side.tokens[at].lemma not in harmless for at in between
    ):
        return False
    if quantity.marker not in ("over", "above", "under", "below"):
        return True
    return bool(quantity.noun) or side.tokens[verb].lemma in vocabulary.MEASURES
