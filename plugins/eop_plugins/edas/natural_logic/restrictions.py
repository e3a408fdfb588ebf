"""Whether a phrase under an operator restricts it, or is an idiom, a comment or understood."""

from collections.abc import Sequence

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import is_event, is_state, path_to_root
from eop_plugins.edas.natural_logic.punctuation import is_set_off
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import NOUNS, Polarity, Scope, clause_of, dependent

_POINTING = frozenset({"it", "them", "this", "that", "these", "those"})
_UNIVERSALS = frozenset({"all", "every", "each", "everyone", "everybody", "everything"})
_GENERALISING = _UNIVERSALS | {"without", "few", "if", "n't", *vocabulary.NEGATIVES}
_PARTITIVE = vocabulary.QUANTIFIERS | {"any", "none", "nothing"}
_LITERAL = frozenset({"here", "there", "abroad", "home", "outside", "inside", "free"})
_SELECTED = frozenset({"to", "for", "about", "of", "with"})
_AT_ANY_TIME = frozenset({"never", "can", "allow", "permit"})


def restricts(side: Wording, span: range, above: Sequence[Scope], entails: bool) -> bool:
    """Whether these added words only narrow what the operators range over.

    `entails` says whether the proof would be one of entailment, or would show the pair neutral.
    """
    analysis = side.analysis
    tokens = analysis.tokens
    first, last = tokens[span.start], tokens[span[-1]]
    if _is_comment(side, span) or _is_required(analysis, span, above):
        return False
    if span.start > 0 and tokens[span.start - 1].pos in ("NOUN", "VERB"):
        host = span.start - 1
        if _has_comparative(analysis, host) or _may_attach_to_verb(analysis, span, above):
            return False
    if last.tag == "RBR" or (last.lemma == "well" and not side.is_short):
        return False  # "Nobody sings [better]" and "did not take the news [well]" deny no act.
    if first.tag == "TO":
        # "Did not resign to protect his family" may give the reason for staying.
        return (
            analysis.roles[max(first.head, 0)] is not Role.ADVERBIAL_CLAUSE
            or tokens[span.start - 1].pos == "NOUN"
        )
    if first.pos != "ADP":
        return True
    if len(span) == 2 and last.pos in ("ADJ", "ADV") and last.lemma not in _LITERAL:
        return False  # "For long" and "at first" are idioms.
    # In "all [of them]" and "nothing [of the kind]", the phrase was meant anyway.
    partitive = first.lemma == "of" and tokens[span.start - 1].lemma in _PARTITIVE
    if partitive or first.lemma == "like" or _completes_verb(side, span, above):
        return False
    return _is_covered(analysis, span, above) if entails else not _is_understood(side, span, above)


def is_ranked(analysis: Analysis, above: Sequence[Scope]) -> bool:
    """Whether a word such as "first", "only" or "youngest" governs the phrase."""
    return any(
        scope.restrictor
        and scope.polarity is Polarity.NEITHER
        and analysis.tokens[scope.operator[-1]].pos == "ADJ"
        for scope in above
    )


def _is_comment(side: Wording, span: range) -> bool:
    """Whether the span is a reason or a remark, outside the operator: "[because of the rain]"."""
    words = [token.word.lower() for token in side.analysis.tokens[span.start : span.stop]]
    return (
        is_set_off(side, span)
        or words[0] in vocabulary.UNGOVERNED
        or not vocabulary.COMMENTS.isdisjoint(words[:4])
    )


def _is_required(analysis: Analysis, span: range, above: Sequence[Scope]) -> bool:
    """Whether the span completes "be" or an operator: "is not [at home]", "a lack [of money]"."""
    before = span.start - 1
    if before < 0:
        return False
    if analysis.tokens[before].pos == "NOUN":
        return any(scope.operator.stop == span.start and not scope.restrictor for scope in above)
    return (
        analysis.tokens[before].lemma == "be"
        and analysis.roles[before] is not Role.AUXILIARY
        and dependent(analysis, before, {Role.PREDICATIVE}) is None
    )


def _has_comparative(analysis: Analysis, host: int) -> bool:
    """Whether the word is under a comparative that ranks, as in "never a better time"."""
    tokens = analysis.tokens
    return any(
        tokens[child].tag == "JJR" and tokens[child].word not in ("more", "less", "fewer")
        for index in path_to_root(analysis, host)
        if tokens[index].pos == "NOUN"
        for child in analysis.children[index]
    )


def _may_attach_to_verb(analysis: Analysis, span: range, above: Sequence[Scope]) -> bool:
    """Whether the phrase may modify the verb instead: "find all my books [on this site]"."""
    tokens = analysis.tokens
    if tokens[span.start].lemma in ("of", "about", "that", "who", "which"):
        return False
    return any(
        scope.restrictor
        and clause_of(analysis, scope.operator.start) < scope.operator.start
        and (tokens[scope.tokens.start].lemma == "the" or tokens[scope.tokens.start].tag == "PRP$")
        for scope in above
    )


def _is_covered(analysis: Analysis, span: range, above: Sequence[Scope]) -> bool:
    """Whether the sentence without the phrase covers the place or time that the phrase names.

    "Never swims" covers "never swims [in winter]".
    """
    tokens = analysis.tokens
    first = tokens[span.start]
    clause = clause_of(analysis, span.start)
    if any(scope.restrictor and scope.operator.start < clause for scope in above):
        # "Everyone cheered" is about those who were there, and not about everyone in Peru.
        placed = first.lemma in vocabulary.PLACE_PREPOSITIONS and span.start < clause
        return not (placed and is_event(analysis, clause))
    # "The shop is not open" is about now, and not about Sundays.
    predicate = dependent(analysis, clause, {Role.PREDICATIVE})
    negated = any(analysis.roles[scope.operator.start] is Role.NEGATION for scope in above)
    nominal = predicate is not None and tokens[predicate].pos in NOUNS
    nominal = nominal or tokens[span.start - 1].pos == "NOUN"
    general = any(token.lemma in _AT_ANY_TIME for token in tokens)
    return nominal or general or not (negated and is_state(analysis, clause))


def _completes_verb(side: Wording, span: range, above: Sequence[Scope]) -> bool:
    """Whether the word before the phrase needs it: "if you are interested [in joining]"."""
    tokens = side.analysis.tokens
    first, before = tokens[span.start], tokens[span.start - 1]
    if before.pos == "VERB" and before.lemma in vocabulary.NEEDING_COMPLEMENT:
        return True
    if before.pos not in ("VERB", "ADJ", "ADV") or before.lemma in vocabulary.INTRANSITIVE:
        return False
    # These often make an idiom with their verb: "look past", "get around".
    if before.pos == "VERB" and first.lemma in vocabulary.PARTICLES:
        return True
    if before.pos != "ADV" and any(tokens[scope.operator.start].lemma == "if" for scope in above):
        state = before.pos == "ADJ" or is_state(side.analysis, span.start - 1)
        return state or first.lemma in _SELECTED
    known = len(span) > 1 and tokens[span.start + 1].pos in ("DET", "PRON")
    plain = side.is_short and before.pos == "VERB" and before.tag != "VBN"
    return known and not (plain or first.lemma in vocabulary.PLACE_PREPOSITIONS)


def _is_understood(side: Wording, span: range, above: Sequence[Scope]) -> bool:
    """Whether the phrase goes without saying: "cannot choose [between them]"."""
    tokens = side.analysis.tokens
    words = [token.word.lower() for token in tokens[span.start : span.stop]]
    if words[-1] in _POINTING or (words[-1] in ("time", "point", "moment") and "this" in words):
        return True
    # After "first" or "youngest", or in a longer sentence, a definite phrase is often implied.
    known = any(
        t.lemma == "the" or t.tag in ("NNP", "PRP$") for t in tokens[span.start : span.stop][:3]
    )
    if known and words[0] == "of" and any(scope.restrictor for scope in above):
        return True  # "Every member [of the club]."
    general = any(tokens[scope.operator.start].lemma in _GENERALISING for scope in above)
    supplied = known and not general and (is_ranked(side.analysis, above) or not side.is_short)
    return supplied and words[0] not in ("on", "at", "from", "by")
