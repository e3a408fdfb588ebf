"""Which edits are safe under a negation, a quantifier or a condition."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import (
    is_state,
    offers_choice,
)
from eop_plugins.edas.natural_logic.contexts import is_within_reach, may_be_specific
from eop_plugins.edas.natural_logic.relations import BEFORE_NOUN, Change, Reason
from eop_plugins.edas.natural_logic.restrictions import is_ranked, restricts
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis
from eop_py.toolkit.polarity import (
    SUBJECTS,
    Polarity,
    clause_of,
)

_ADJUNCTS = frozenset({Reason.PHRASE, Reason.ADVERB, Reason.CLAUSE})


def is_safe_under_operators(side: Wording, span: range, host: int, step: Step) -> bool:
    """Whether the edit is safe. `span` holds its tokens, and `host` the word that they modify."""
    analysis, reason = side.analysis, step.edit.reason
    upward = step.polarity is Polarity.UPWARD
    if reason is Reason.NUMERAL:
        return False
    if reason is Reason.CONJUNCT and not _is_logical_and(analysis, span, host, step):
        return False
    if reason is Reason.CLAUSE and may_be_specific(analysis, host):
        return False
    # "Is not the only shop [open]" says that there is another, and so another shop.
    if len(step.above) > 1 and is_ranked(analysis, step.above):
        return False
    # "The youngest person" may well be "the youngest actor".
    if step.edit.source and any(analysis.tokens[s.operator.start].tag == "JJS" for s in step.above):
        return False
    if reason in (Reason.DISJUNCT, Reason.CONJUNCT, Reason.ARTICLE):
        return not (upward and offers_choice(analysis, host))
    if reason in _ADJUNCTS:
        if not restricts(side, span, step.above, entails=step.effect is Change.BROADER):
            return False
        # In "is not forbidden [for residents]" the phrase is a condition, and cannot be dropped.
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
    """Whether "and" is a logical conjunction. "Does not speak French and Greek" may deny each."""
    if any(analysis.roles[index] in SUBJECTS for index in span):
        return False
    # Two verbs are said of one subject, unless "not" may deny each: "no guest sang and danced".
    tokens = analysis.tokens
    denied = any(
        s.operator.start > 0
        and tokens[s.operator.start].lemma == "not"
        and tokens[s.operator.start].head == host
        for s in step.above
    )
    return (
        (tokens[host].pos == "VERB" and tokens[host].tag != "VB" and not denied)
        or any(scope.restrictor for scope in step.above)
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
