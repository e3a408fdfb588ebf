"""Projects each edit through the operators above it, and joins the results into a verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from eop_plugins.natural_logic.differences import differences
from eop_plugins.natural_logic.edits import ARTICLE, read_edits
from eop_plugins.natural_logic.meanings import Meanings
from eop_plugins.natural_logic.negation import take_off_negations, take_off_there_is
from eop_plugins.natural_logic.relations import Change, Edit, join, project
from eop_plugins.natural_logic.wording import Wording
from eop_py import AnalysedPair, Label
from eop_py.toolkit.polarity import Polarity, Scope

MAX_TOKENS = 80
_MAX_NEW_WORDS = 4
"""With more words than this that only T has, and that only H has, no proof is plausible."""
_MAX_DIFFERENCES = 5
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})


class Step(NamedTuple):
    edit: Edit
    polarity: Polarity
    operators: tuple[str, ...]
    """The operators above the edit, as written."""

    @property
    def effect(self) -> Change:
        """What the edit does to the whole sentence."""
        return project(self.edit.change, self.polarity)


class Proof(NamedTuple):
    label: Label
    steps: list[Step]
    t_negations: list[range]
    h_negations: list[range]


def prove(pairs: Sequence[AnalysedPair], meanings: Meanings) -> list[Proof | None]:
    close = {number: sides for number, pair in enumerate(pairs) if (sides := _comparable(pair))}
    proofs: list[Proof | None] = [None] * len(pairs)
    for (number, (t, h)), found in zip(close.items(), differences([*close.values()]), strict=True):
        edits = read_edits(t, h, found, meanings) if len(found) <= _MAX_DIFFERENCES else None
        if edits is not None:
            proofs[number] = _proof(t, h, edits)
    return proofs


def _comparable(pair: AnalysedPair) -> tuple[Wording, Wording] | None:
    if max(len(pair.t.tokens), len(pair.h.tokens)) > MAX_TOKENS:
        return None
    t, h = Wording.of(pair.t), Wording.of(pair.h)
    t_words, h_words = set(t.words), set(h.words)
    shared = len(t_words & h_words)
    if not shared or min(len(t_words), len(h_words)) - shared > min(_MAX_NEW_WORDS, shared + 1):
        return None
    if "?" in t_words or "?" in h_words or not take_off_negations(t, h):
        return None
    take_off_there_is(t, h)
    return (t, h) if t.words and h.words else None


def _proof(t: Wording, h: Wording, edits: list[Edit]) -> Proof | None:
    negations = len(t.negations) + len(h.negations)
    if not negations and all(edit.reason == ARTICLE for edit in edits):
        return None
    denied = negations % 2 == 1
    t_scopes, h_scopes = _remaining(t, denied), _remaining(h, denied)
    if any(_is_governed(side, negation) for side in (t, h) for negation in side.negations):
        return None
    steps = [step for edit in edits if (step := _step(t, h, t_scopes, h_scopes, edit))]
    if len(steps) < len(edits):
        return None
    effect = join(step.effect for step in steps)
    label = _denial(effect, len(t.negations) % 2 == 1) if denied else _verdict(t, h, steps, effect)
    return Proof(label, steps, t.negations, h.negations) if label else None


def _remaining(side: Wording, denied: bool) -> list[Scope]:
    """Where one sentence denies the other, the edits are judged without that negation."""
    if not (denied and side.negations):
        return side.scopes
    return [
        scope
        for scope in side.scopes
        if scope.polarity is None or not any(scope.operator.start in n for n in side.negations)
    ]


def _is_governed(side: Wording, negation: range) -> bool:
    return any(
        negation.start in scope.tokens
        and not any(scope.operator.start in other for other in side.negations)
        for scope in side.scopes
    )


def _step(
    t: Wording, h: Wording, t_scopes: list[Scope], h_scopes: list[Scope], edit: Edit
) -> Step | None:
    """None unless both parses agree on the polarity at the edit, and it governs nothing else."""
    if edit.t and edit.h:
        # An article counts for its noun, and so may change what the noun's polarity is.
        offset = edit.reason == ARTICLE
        above = _above(t_scopes, edit.t[-1] + offset, edit.t[:0] if offset else edit.t)
        other = _above(h_scopes, edit.h[-1] + offset, edit.h[:0] if offset else edit.h)
        agree = _polarity(above) is _polarity(other)
        if edit.source and (_governs(t, t_scopes, edit.t) or _governs(h, h_scopes, edit.h)):
            return None
        side = t
    else:
        side, span, gap = (t, edit.t, edit.h) if edit.t else (h, edit.h, edit.t)
        longer, shorter = (t_scopes, h_scopes) if edit.t else (h_scopes, t_scopes)
        if _governs(side, longer, span):
            return None
        site = next((i for i in span if side.analysis.tokens[i].pos != "CCONJ"), span.start)
        above = _above(longer, site, span)
        agree = _agree(side, h if edit.t else t, longer, shorter, span, gap.start)
    polarity = _polarity(above)
    if polarity is None or not agree:
        return None
    if edit.change is Change.EXCLUSIVE and above:
        return None
    tokens = side.analysis.tokens
    names = (" ".join(tokens[index].word for index in scope.operator) for scope in above)
    return Step(edit, polarity, tuple(names))


def _above(scopes: list[Scope], index: int, own: range = range(0)) -> list[Scope]:
    return [s for s in scopes if index in s.tokens and not (s.operator.start in own and s.polarity)]


def _polarity(above: list[Scope]) -> Polarity | None:
    effects = [scope.polarity for scope in above]
    if None in effects:
        return None
    if Polarity.NEITHER in effects:
        return Polarity.NEITHER
    return Polarity.DOWNWARD if len(effects) % 2 else Polarity.UPWARD


def _governs(side: Wording, scopes: list[Scope], span: range) -> bool:
    """Whether the words hold part of an operator that reaches beyond them, or modify one."""
    tokens = side.analysis.tokens
    for scope in scopes:
        if scope.operator.start < span.stop and span.start < scope.operator.stop:
            if any(i not in span and tokens[i].pos != "PUNCT" for i in scope.tokens):
                return True
        elif scope.operator.start == span.stop and tokens[span[-1]].pos == "ADV":
            return True
    return False


def _agree(
    longer: Wording,
    shorter: Wording,
    longer_scopes: list[Scope],
    shorter_scopes: list[Scope],
    span: range,
    gap: int,
) -> bool:
    """Whether the word that the added words lean on has one polarity with them and without."""
    tokens = longer.analysis.tokens
    leans_right = span.start == 0 or any(tokens[index].head >= span.stop for index in span)
    here, there = (span.stop, gap) if leans_right else (span.start - 1, gap - 1)
    while not leans_right and here > 0 and tokens[here].pos == "PUNCT":
        here -= 1
    while not leans_right and there > 0 and shorter.analysis.tokens[there].pos == "PUNCT":
        there -= 1
    return _polarity(_above(longer_scopes, here)) is _polarity(_above(shorter_scopes, there))


def _verdict(t: Wording, h: Wording, steps: list[Step], effect: Change | None) -> Label | None:
    if effect in (Change.EQUAL, Change.BROADER):
        return Label.ENTAILMENT
    if effect is Change.EXCLUSIVE:
        return Label.CONTRADICTION
    differs = any(step.effect is effect and _is_news(t, h, step.edit) for step in steps)
    return Label.NEUTRAL if differs else None


def _denial(effect: Change | None, t_is_negative: bool) -> Label | None:
    """The positive sentence contradicts the other if it entails what the other denies."""
    if effect is Change.EXCLUSIVE:
        return None if t_is_negative else Label.ENTAILMENT
    entails = Change.NARROWER if t_is_negative else Change.BROADER
    return Label.CONTRADICTION if effect in (Change.EQUAL, entails) else None


def _is_news(t: Wording, h: Wording, edit: Edit) -> bool:
    """Whether the edit surely changes the meaning. Words said elsewhere may only have moved."""
    if not edit.strict or (edit.t and edit.h):
        return edit.strict
    side, span, other = (t, edit.t, h) if edit.t else (h, edit.h, t)
    known = {token.lemma for token in other.analysis.tokens}
    tokens = side.analysis.tokens[span.start : span.stop]
    added = {token.lemma for token in tokens if token.pos in _CONTENT}
    return not (added or {token.lemma for token in tokens}) <= known
