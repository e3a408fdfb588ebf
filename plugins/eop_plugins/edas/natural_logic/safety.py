"""Decides whether a step may be part of a proof. Its context must be known to be safe."""

from collections.abc import Sequence

from eop_plugins.edas.natural_logic.amounts import is_asserted_amount, quantifies
from eop_plugins.edas.natural_logic.contexts import (
    is_asserted,
    is_within_reach,
    may_be_specific,
)
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.punctuation import is_plain_text, is_set_off
from eop_plugins.edas.natural_logic.relations import BEFORE_NOUN, Change, Reason
from eop_plugins.edas.natural_logic.restrictions import is_ranked, restricts
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.substitutions import has_fixed_sense
from eop_plugins.edas.natural_logic.trusted_operators import is_trusted
from eop_plugins.edas.natural_logic.under_operators import is_safe_under_operators
from eop_plugins.edas.natural_logic.without_operators import is_safe_without_operators
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import NOUNS, Scope

_ANYWHERE = frozenset({Reason.AGREEMENT, Reason.OWN_SYNONYM, Reason.EMPHASIS, Reason.ASIDE})


def is_safe(t: Wording, h: Wording, step: Step, meanings: Meanings) -> bool:
    edit = step.edit
    if not (is_plain_text(t, edit.t) and is_plain_text(h, edit.h)):
        return False
    if edit.reason in _ANYWHERE:
        return True
    side, span = (t, edit.t) if edit.t else (h, edit.h)
    host = _host(side.analysis, span, swapped=bool(edit.t and edit.h), reason=edit.reason)
    neutral = step.effect in (Change.NARROWER, Change.INDEPENDENT) and not (
        t.negations or h.negations
    )
    if not _is_safe_place(side, host, step.above, neutral):
        return False
    if neutral and _may_be_understood(side, step.above):
        return False
    if edit.reason is Reason.ARTICLE and edit.change is Change.EQUAL and edit.t and edit.h:
        return True
    related = edit.reason in (Reason.RELATED_NOUN, Reason.RELATED_WORD)
    if related and not (neutral and step.above) and not has_fixed_sense(t, h, edit, meanings):
        return False
    if edit.reason is Reason.NUMBER or (edit.reason is Reason.QUANTIFIER and not step.above):
        return is_asserted_amount(side.analysis, span, edit)
    if edit.reason is Reason.QUANTIFIER and (
        not quantifies(side.analysis, span) or _escapes_negation(t, h, step)
    ):
        return False
    if step.above:
        return is_safe_under_operators(side, span, host, step)
    return is_safe_without_operators(side, span, host, step, meanings)


def is_safe_to_referee(
    side: Wording, span: range, above: Sequence[Scope], entails: bool | None = None
) -> bool:
    """Whether a broader or narrower phrase here would make a proof, whichever it turns out to be.

    If the other sentence has nothing in place of these tokens, `entails` says whether the proof
    would be one of entailment.
    """
    analysis = side.analysis
    host = _host(analysis, span, swapped=entails is None, reason=Reason.REFEREED)
    return (
        is_plain_text(side, span)
        and not side.is_long
        and not is_set_off(side, span)
        and (len(above) == 1 or entails is None)
        and not is_ranked(analysis, above)
        and (entails is None or restricts(side, span, above, entails))
        and not _splits_name(analysis, span)
        and _is_safe_place(side, host, above, neutral=False)
        and is_within_reach(analysis, host, above)
    )


def is_safe_omission(side: Wording, span: range, above: Sequence[Scope]) -> bool:
    """Whether these tokens of T limit what the operators range over, whatever they mean."""
    host = _host(side.analysis, span, swapped=False, reason=Reason.OTHER_WORDS)
    return (
        is_plain_text(side, span)
        and not _may_be_understood(side, above)
        and not _splits_name(side.analysis, span)
        and not may_be_specific(side.analysis, host)
        and restricts(side, span, above, entails=False)
        and _is_safe_place(side, host, above, neutral=True)
        and is_within_reach(side.analysis, host, above)
    )


def _may_be_understood(side: Wording, above: Sequence[Scope]) -> bool:
    """Whether a reader may infer the differing words from context, so that H says no more.

    In a long sentence that can happen under any operator. In one of middle length it can happen
    under a verb such as "avoid", and after "the best" or "all" unless they open the sentence.
    """
    tokens = side.analysis.tokens
    loose = any(
        (scope.restrictor and scope.operator.start > 0)
        or tokens[scope.operator.start].pos == "VERB"
        for scope in above
    )
    return bool(above) and (side.is_long or (loose and not side.is_short))


def _escapes_negation(t: Wording, h: Wording, step: Step) -> bool:
    """Whether "some" or "sometimes" escapes a negation: "did not see [some] signs"."""
    if not (step.edit.t and step.edit.h):
        return False
    negated = any(t.analysis.roles[scope.operator.start] is Role.NEGATION for scope in step.above)
    words = t.quote(step.edit.t), h.quote(step.edit.h)
    return negated and any(word.lower().startswith("some") for word in words)


def _splits_name(analysis: Analysis, span: range) -> bool:
    """Whether the span ends in the middle of a name: "[North] Korea"."""
    edge = analysis.tokens[span[-1] : span.stop + 1]
    return len(edge) == 2 and all(token.word[0].isupper() for token in edge)


def _is_safe_place(side: Wording, host: int, above: Sequence[Scope], neutral: bool) -> bool:
    trusted = all(is_trusted(side, scope, neutral) for scope in above)
    return trusted and is_asserted(side, host, above, neutral)


def _host(analysis: Analysis, span: range, swapped: bool, reason: Reason) -> int:
    """The word that the edit is about: the swapped word, or the one that added words modify."""
    tokens = analysis.tokens
    if reason in BEFORE_NOUN:
        nouns = (i for i in range(span.stop, len(tokens)) if tokens[i].pos in NOUNS)
        return next(nouns, min(span.stop, len(tokens) - 1))
    top = next((i for i in reversed(span) if tokens[i].head not in span), span[-1])
    if swapped and reason not in (Reason.QUANTIFIER, Reason.NUMBER, Reason.ARTICLE):
        return top
    if reason in (Reason.CONJUNCT, Reason.DISJUNCT) and tokens[span[-1]].pos == "CCONJ":
        return top
    # The parser often attaches a phrase too high, so assume that it modifies the noun before it.
    before = span.start - 1
    if (
        before >= 0
        and tokens[span.start].pos == "ADP"
        and tokens[before].pos == "NOUN"
        and tokens[tokens[top].head].pos == "NOUN"
    ):
        return before
    return top if tokens[top].head < 0 else tokens[top].head
