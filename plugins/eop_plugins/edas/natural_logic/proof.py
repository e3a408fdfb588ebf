"""Projects each edit through the operators above it, and joins the results into a verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from eop_plugins.edas.natural_logic.amounts import some_for_every
from eop_plugins.edas.natural_logic.clauses import is_fragment, is_question
from eop_plugins.edas.natural_logic.differences import differences
from eop_plugins.edas.natural_logic.edits import read_edits
from eop_plugins.edas.natural_logic.fallacies import fallacy
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.negation import (
    set_aside_negations,
    take_off_negations,
    take_off_there_is,
)
from eop_plugins.edas.natural_logic.omissions import omission, omitted_bound
from eop_plugins.edas.natural_logic.periods import part_of_period
from eop_plugins.edas.natural_logic.phrases import read_with_phrases
from eop_plugins.edas.natural_logic.punctuation import same_pauses
from eop_plugins.edas.natural_logic.referee import Referee
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason, join
from eop_plugins.edas.natural_logic.safety import is_safe
from eop_plugins.edas.natural_logic.steps import Step, locate, same_operators
from eop_plugins.edas.natural_logic.terms import other_term
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import AnalysedPair, Label
from eop_py.toolkit.languages import is_english_pair
from eop_py.toolkit.lexical import is_content

_MAX_TOKENS = 80
_MAX_NEW_WORDS = 4
"""No proof is tried if each sentence has more than this many words that the other lacks."""
_MAX_DIFFERENCES = 5


class Proof(NamedTuple):
    label: Label
    steps: list[Step]
    t_negations: Sequence[range] = ()
    h_negations: Sequence[range] = ()
    is_short: bool = True
    """Whether both sentences are short. Under an operator, proofs fail more in longer ones."""


def prove(
    pairs: Sequence[AnalysedPair], meanings: Meanings, referee: Referee | None = None
) -> list[Proof | None]:
    close = {number: sides for number, pair in enumerate(pairs) if (sides := _comparable(pair))}
    differing = dict(zip(close, differences([*close.values()]), strict=True))
    few = {number for number, found in differing.items() if len(found) <= _MAX_DIFFERENCES}
    wordings = [side for number in few for side in close[number]]
    found_phrases = meanings.phrases([side.analysis for side in wordings])
    for side, phrases in zip(wordings, found_phrases, strict=True):
        side.phrases = phrases
    proofs: list[Proof | None] = [None] * len(pairs)
    unread = {}
    for number, (t, h) in close.items():
        found = differing[number]
        if number in few and (edits := read_with_phrases(t, h, found, meanings)):
            proofs[number] = _proof(t, h, edits, meanings)
            if proofs[number]:
                continue
        edits = read_edits(t, h, found, meanings) if number in few else None
        if edits is not None:
            proofs[number] = _proof(t, h, edits, meanings)
        elif step := omission(t, h):
            proofs[number] = _one_step(step)
        if proofs[number] is None and (step := _special_step(t, h, meanings)):
            proofs[number] = _one_step(step)
        # The referee may judge an unknown difference, but may not overrule a safety check.
        if proofs[number] is None and (edits is None or any(edit.source for edit in edits)):
            unread[number] = t, h
    if referee:
        for number, step in zip(unread, referee.steps([*unread.values()]), strict=True):
            if step:
                proofs[number] = _one_step(step)
    for number, (t, h) in close.items():
        if proof := proofs[number]:
            # The language is tested last, since few pairs get this far.
            english = is_english_pair(t.text, h.text)
            proofs[number] = proof._replace(is_short=t.is_short and h.is_short) if english else None
    return proofs


def _special_step(t: Wording, h: Wording, meanings: Meanings) -> Step | None:
    """The step for a difference that has a rule of its own, such as a fallacy."""
    return (
        other_term(t, h, meanings)
        or part_of_period(t, h)
        or some_for_every(t, h)
        or fallacy(t, h, meanings)
        or omitted_bound(t, h)
    )


def _one_step(step: Step) -> Proof:
    return Proof(Label.ENTAILMENT if step.effect is Change.BROADER else Label.NEUTRAL, [step])


def _comparable(pair: AnalysedPair) -> tuple[Wording, Wording] | None:
    """The two sentences without their negations, or None if no proof is worth trying."""
    if max(len(pair.t.tokens), len(pair.h.tokens)) > _MAX_TOKENS:
        return None
    t, h = Wording.of(pair.text, pair.t), Wording.of(pair.hypothesis, pair.h)
    t_words, h_words = set(t.words), set(h.words)
    shared = len(t_words & h_words)
    if not shared or min(len(t_words), len(h_words)) - shared > _MAX_NEW_WORDS:
        return None
    if is_question(t.text, t.analysis) or is_question(h.text, h.analysis):
        return None
    if is_fragment(t.analysis) and is_fragment(h.analysis):
        return None
    if not take_off_negations(t, h):
        return None
    take_off_there_is(t, h)
    return (t, h) if t.words and h.words else None


def _proof(t: Wording, h: Wording, edits: list[Edit], meanings: Meanings) -> Proof | None:
    negations = len(t.negations) + len(h.negations)
    # A change of article alone proves nothing, but adding or dropping "any" or "ever" can.
    idle = any((word in t.words) != (word in h.words) for word in ("any", "ever"))
    if not (negations or idle) and all(edit.reason is Reason.ARTICLE for edit in edits):
        return None
    if negations and not set_aside_negations(t, h):
        return None
    steps = [step for edit in edits if (step := locate(t, h, edit))]
    if len(steps) < len(edits) or not same_operators(t, h, edits):
        return None
    if not (same_pauses(t, h, edits) and all(is_safe(t, h, step, meanings) for step in steps)):
        return None
    effect = join(step.effect for step in steps)
    if negations % 2:
        label = _denial(effect, t_is_negative=len(t.negations) % 2 == 1)
    else:
        label = _verdict(t, h, steps, effect)
    return Proof(label, steps, t.negations, h.negations) if label else None


def _verdict(t: Wording, h: Wording, steps: list[Step], effect: Change | None) -> Label | None:
    if effect in (Change.EQUAL, Change.BROADER):
        return Label.ENTAILMENT
    if effect is Change.EXCLUSIVE:
        return Label.CONTRADICTION
    # A mix of broader and narrower edits may be a paraphrase, unless all add or all drop words.
    real = [step.edit for step in steps if step.effect is not Change.EQUAL]
    if effect is None and any(edit.t for edit in real) and any(edit.h for edit in real):
        return None
    unsafe = (step for step in steps if step.effect in (Change.NARROWER, Change.INDEPENDENT))
    return Label.NEUTRAL if any(_changes_meaning(t, h, step.edit) for step in unsafe) else None


def _denial(effect: Change | None, t_is_negative: bool) -> Label | None:
    """The label when one sentence is negated.

    The other contradicts it by entailing what it denies.
    """
    if effect is Change.EXCLUSIVE:
        return None if t_is_negative else Label.ENTAILMENT
    entails = Change.NARROWER if t_is_negative else Change.BROADER
    return Label.CONTRADICTION if effect in (Change.EQUAL, entails) else None


def _changes_meaning(t: Wording, h: Wording, edit: Edit) -> bool:
    """Whether the edit surely changes the meaning.

    Words that both sides have may only have moved.
    """
    if not edit.strict or (edit.t and edit.h):
        return edit.strict
    side, span, other = (t, edit.t, h) if edit.t else (h, edit.h, t)
    known = {token.lemma for token in other.analysis.tokens}
    tokens = side.analysis.tokens[span.start : span.stop]
    added = {token.lemma for token in tokens if is_content(token)}
    return not (added or {token.lemma for token in tokens}) <= known
