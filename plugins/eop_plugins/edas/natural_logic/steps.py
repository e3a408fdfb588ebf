"""Finds the polarity at an edit. The parses of both sentences must agree on it."""

from collections.abc import Sequence
from typing import NamedTuple

from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason, project
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py.toolkit.polarity import Polarity, Scope


class Step(NamedTuple):
    edit: Edit
    polarity: Polarity
    operators: tuple[str, ...]
    """The operators above the edit, as written."""
    above: tuple[Scope, ...]
    """Their scopes: in T if the edit has words there, and otherwise in H."""

    @property
    def effect(self) -> Change:
        """What the edit does to the whole sentence."""
        return project(self.edit.change, self.polarity)


def locate(t: Wording, h: Wording, edit: Edit) -> Step | None:
    """The edit as a step.

    None if its polarity is in doubt, or if it changes that of other words.
    """
    side, span, other, gap = (t, edit.t, h, edit.h) if edit.t else (h, edit.h, t, edit.t)
    if edit.reason is Reason.OWN_SYNONYM:
        return Step(edit, Polarity.UPWARD, (), ())  # No operator affects a synonym.
    if edit.reason in (Reason.EMPHASIS, Reason.ASIDE):
        # A comment stands outside every operator.
        return None if _governs(side, span, modified=False) else Step(edit, Polarity.UPWARD, (), ())
    if edit.reason is Reason.ARTICLE:
        # An article takes the polarity of its noun, which the edit may change.
        above = _above(side, span.stop)
        agree = composed(above) is composed(_above(other, gap.stop))
    elif gap:
        above = _above(side, span[-1], span)
        agree = composed(above) is composed(_above(other, gap[-1], gap))
        if edit.source and (_governs(side, span) or _governs(other, gap)):
            return None
    else:
        site = next((i for i in span if side.analysis.tokens[i].pos != "CCONJ"), span.start)
        above = _above(side, site, span)
        agree = not _governs(side, span) and _host_agrees(side, span, other, gap.start)
    polarity = composed(above)
    if polarity is None or not agree or (edit.change is Change.EXCLUSIVE and above):
        return None
    return Step(edit, polarity, operator_names(side, above), tuple(above))


def same_operators(t: Wording, h: Wording, edits: Sequence[Edit]) -> bool:
    """Whether the unchanged words are the same operators in both. "Few" is none in "a few"."""
    return _kept(t, [edit.t for edit in edits]) == _kept(h, [edit.h for edit in edits])


def _kept(side: Wording, edited: list[range]) -> set[str]:
    gone = [*edited, *side.negations]
    return {
        side.analysis.tokens[scope.operator[-1]].lemma
        for scope in side.scopes
        if scope.polarity
        and not any(scope.operator[-1] in span or _within(scope.tokens, span) for span in gone)
    }


def _within(inner: range, outer: range) -> bool:
    return inner.start in outer and inner[-1] in outer


def composed(above: Sequence[Scope]) -> Polarity | None:
    """The polarity under all of these scopes together, or None if one has no known effect."""
    effects = [scope.polarity for scope in above]
    if None in effects:
        return None
    if Polarity.NEITHER in effects:
        return Polarity.NEITHER
    return Polarity.DOWNWARD if len(effects) % 2 else Polarity.UPWARD


def operator_names(side: Wording, above: Sequence[Scope]) -> tuple[str, ...]:
    tokens = side.analysis.tokens
    return tuple(" ".join(tokens[index].word for index in scope.operator) for scope in above)


def _above(side: Wording, index: int, own: range = range(0)) -> list[Scope]:
    return [
        scope
        for scope in side.scopes
        if index in scope.tokens and not (scope.operator.start in own and scope.polarity)
    ]


def _governs(side: Wording, span: range, modified: bool = True) -> bool:
    """Whether the span overlaps an operator whose scope goes beyond it, or modifies an operator."""
    tokens = side.analysis.tokens
    for scope in side.scopes:
        if scope.operator.start < span.stop and span.start < scope.operator.stop:
            if any(i not in span and tokens[i].pos != "PUNCT" for i in scope.tokens):
                return True
        elif modified and scope.operator.start == span.stop and tokens[span[-1]].pos == "ADV":
            return True
    return False


def _host_agrees(longer: Wording, span: range, shorter: Wording, gap: int) -> bool:
    """Whether the modified word has the same polarity with the added words and without them."""
    tokens = longer.analysis.tokens
    if span.start == 0 or any(tokens[index].head >= span.stop for index in span):
        here, there = span.stop, gap
    else:
        here, there = _word_before(longer, span.start), _word_before(shorter, gap)
    return composed(_above(longer, here)) is composed(_above(shorter, there))


def _word_before(side: Wording, index: int) -> int:
    return next((at for at in reversed(side.at) if at < index), 0)
