"""Which edits are safe under a negation, a quantifier or a condition."""

from collections.abc import Sequence

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import (
    is_event,
    is_state,
    offers_choice,
)
from eop_plugins.edas.natural_logic.contexts import is_within_reach, may_be_specific
from eop_plugins.edas.natural_logic.punctuation import is_set_off
from eop_plugins.edas.natural_logic.relations import BEFORE_NOUN, Change, Reason
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import (
    NOUNS,
    SUBJECTS,
    Polarity,
    Scope,
    clause_of,
    dependent,
)

_POINTING = frozenset({"it", "them", "this", "that", "these", "those"})
_GENERALISING = frozenset(
    {
        "without",
        "few",
        "all",
        "every",
        "each",
        "everyone",
        "everybody",
        "everything",
        "n't",
        *vocabulary.NEGATIVES,
    }
)
_ADJUNCTS = frozenset({Reason.PHRASE, Reason.ADVERB, Reason.CLAUSE})


def is_safe_under_operators(side: Wording, span: range, host: int, step: Step) -> bool:
    """For an edit of the tokens in `span`, which lean on the token `host`."""
    analysis, reason = side.analysis, step.edit.reason
    upward = step.polarity is Polarity.UPWARD
    if reason is Reason.NUMERAL:
        return False
    if reason is Reason.CONJUNCT and not _is_logical_and(analysis, span, host, step):
        return False
    if reason is Reason.CLAUSE and may_be_specific(analysis, host):
        return False
    # "The youngest person" may well be "the youngest actor".
    if step.edit.source and any(analysis.tokens[s.operator.start].tag == "JJS" for s in step.above):
        return False
    if reason in (Reason.DISJUNCT, Reason.CONJUNCT, Reason.ARTICLE):
        return not (upward and offers_choice(analysis, host))
    if reason in _ADJUNCTS:
        if not restricts(side, span, step.above, entails=step.effect is Change.BROADER):
            return False
        # "Parking is not forbidden for residents" has a condition, though the negatives cancel.
        if upward and (
            is_state(analysis, clause_of(analysis, host)) or _is_on_verb(side, host, step)
        ):
            return False
    if reason in BEFORE_NOUN and _makes_or_restricts_name(analysis, span, host):
        return True
    return is_within_reach(analysis, host, step.above)


def _is_on_verb(side: Wording, host: int, step: Step) -> bool:
    return step.edit.reason is not Reason.ADVERB and side.analysis.tokens[host].pos != "NOUN"


def _is_logical_and(analysis: Analysis, span: range, host: int, step: Step) -> bool:
    """Under a negation it may not be: "does not speak French and Greek" may deny each."""
    if any(analysis.roles[index] in SUBJECTS for index in span):
        return False
    return (
        any(scope.restrictor for scope in step.above)
        or [name.lower() for name in step.operators] == ["if"]
        or step.polarity is Polarity.NEITHER
        or all(analysis.tokens[index].pos in ("ADJ", "CCONJ") for index in span)
    )


def _makes_or_restricts_name(analysis: Analysis, span: range, noun: int) -> bool:
    """Whether the words restrict a definite noun after all: "[your] help", "[central] Spain"."""
    tokens = analysis.tokens
    if tokens[span[-1]].tag in ("PRP$", "POS"):
        return True
    region = len(span) == 1 and tokens[span.start].word in vocabulary.REGIONS
    return region and tokens[noun].pos == "PROPN"


def restricts(side: Wording, span: range, above: Sequence[Scope], entails: bool) -> bool:
    """Whether these added words only narrow what the operators range over."""
    analysis = side.analysis
    tokens = analysis.tokens
    first, last = tokens[span.start], tokens[span[-1]]
    if is_set_off(side, span) or first.word.lower() in vocabulary.UNGOVERNED:
        return False
    if not vocabulary.COMMENTS.isdisjoint(
        token.word.lower() for token in tokens[span.start : span.stop][:4]
    ):
        return False
    if first.tag == "TO":
        # "Did not resign to protect his family" may give the reason for staying.
        return (
            analysis.roles[max(first.head, 0)] is not Role.ADVERBIAL_CLAUSE
            or tokens[span.start - 1].pos == "NOUN"
        )
    if first.pos != "ADP":
        return True
    if len(span) == 2 and last.pos in ("ADJ", "ADV"):
        return False  # "For long" and "at first" are idioms.
    if first.lemma == "of" and _spells_out(analysis, span, above):
        return False
    if _is_understood(analysis, span, above):
        return False
    if not entails:
        return True
    clause = clause_of(analysis, span.start)
    if any(scope.restrictor and scope.operator.start < clause for scope in above):
        # "Everyone cheered" is about those who were there, and not about everyone in Peru.
        placed = first.lemma in vocabulary.PLACE_PREPOSITIONS and span.start < clause
        return not (placed and is_event(analysis, clause))
    # "The shop is not open" is about now, and not about Sundays.
    predicate = dependent(analysis, clause, {Role.PREDICATIVE})
    negated = any(analysis.roles[scope.operator.start] is Role.NEGATION for scope in above)
    nominal = predicate is not None and tokens[predicate].pos in NOUNS
    general = "never" in side.words or "can" in side.words
    return nominal or general or not (negated and is_state(analysis, clause))


def _is_understood(analysis: Analysis, span: range, above: Sequence[Scope]) -> bool:
    """Whether the phrase goes without saying: "cannot choose [between them]"."""
    tokens = analysis.tokens
    words = [token.word.lower() for token in tokens[span.start : span.stop]]
    if words[-1] in _POINTING or (words[-1] in ("time", "point", "moment") and "this" in words):
        return True
    # After "first", "youngest" or "if you are new", the context supplies a known thing.
    known = any(
        t.lemma == "the" or t.tag in ("NNP", "PRP$") for t in tokens[span.start : span.stop][:3]
    )
    general = any(tokens[scope.operator.start].lemma in _GENERALISING for scope in above)
    if any(tokens[scope.operator.start].lemma == "if" for scope in above):
        general = tokens[span.start - 1].pos not in ("ADJ", "VERB")
    if known and not general and tokens[span.start].lemma not in ("on", "at", "from", "by"):
        return True
    first, before = tokens[span.start], tokens[span.start - 1]
    if before.pos == "VERB" and before.lemma in vocabulary.NEEDING_COMPLEMENT:
        return True
    completes = (
        before.pos in ("VERB", "ADJ", "ADV") and first.lemma not in vocabulary.PLACE_PREPOSITIONS
    )
    return completes and len(span) > 1 and tokens[span.start + 1].pos in ("DET", "PRON")


def _spells_out(analysis: Analysis, span: range, above: Sequence[Scope]) -> bool:
    """Whether "of" names the whole that was meant anyway: "all [of the teams]"."""
    tokens = analysis.tokens
    definite = len(span) > 1 and (
        tokens[span.start + 1].lemma in ("the", "this", "these")
        or tokens[span.start + 1].tag == "PRP$"
    )
    after_operator = tokens[span.start - 1].lemma in vocabulary.QUANTIFIERS | {"any", "none"}
    return after_operator or (definite and any(scope.restrictor for scope in above))
