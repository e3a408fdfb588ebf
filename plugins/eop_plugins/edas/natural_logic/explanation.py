"""Turns a proof into an explanation."""

from eop_plugins.edas.natural_logic.proof import Proof
from eop_plugins.edas.natural_logic.relations import Change
from eop_plugins.edas.natural_logic.steps import Step
from eop_py import AnalysedPair, Analysis, Evidence, Explanation, Label
from eop_py.toolkit.polarity import Polarity

_EFFECTS = {
    Change.EQUAL: "says the same",
    Change.BROADER: "says less",
    Change.NARROWER: "says more",
    Change.EXCLUSIVE: "says the opposite",
    Change.INDEPENDENT: "says something else",
}
_POSITIONS = {
    Polarity.UPWARD: "an upward position",
    Polarity.DOWNWARD: "a downward position",
    Polarity.NEITHER: "a position that is neither upward nor downward",
}


def explanation(pair: AnalysedPair, proof: Proof | None) -> Explanation:
    if proof is None:
        return Explanation("No edits of known effect settle this pair, so it abstains.")
    evidence = [_step(pair, step) for step in proof.steps]
    for span in proof.t_negations:
        words = _quoted(pair.text, pair.t, span)
        evidence.append(Evidence(f"{words} negates T", kind="negation", text=_places(pair.t, span)))
    for span in proof.h_negations:
        words, places = _quoted(pair.hypothesis, pair.h, span), _places(pair.h, span)
        evidence.append(Evidence(f"{words} negates H", kind="negation", hypothesis=places))
    return Explanation(_summary(proof), tuple(evidence))


def _summary(proof: Proof) -> str:
    negations = len(proof.t_negations) + len(proof.h_negations)
    if proof.label is Label.NEUTRAL:
        if any(step.edit.change is Change.INDEPENDENT for step in proof.steps):
            return "Neutral: H says something other than T does."
        if any(step.effect is Change.INDEPENDENT for step in proof.steps):
            return "Neutral: the edit is where neither a broader nor a narrower phrase is safe."
        if any(step.effect is Change.BROADER for step in proof.steps):
            return "Neutral: H says less than T in one place, but more in another."
        return "Neutral: H is strictly more specific than T."
    if negations % 2 and proof.label is Label.ENTAILMENT:
        return "Entailment: H denies what T rules out."
    if negations % 2:
        denier, other = "TH" if len(proof.t_negations) % 2 else "HT"
        return f"Contradiction: {denier} denies what {other} entails."
    if proof.label is Label.CONTRADICTION:
        return "Contradiction: H says of the same thing what T rules out."
    return f"Entailment: {'the negations cancel, and ' * bool(negations)}no edit says more than T."


def _step(pair: AnalysedPair, step: Step) -> Evidence:
    edit = step.edit
    old, new = _quoted(pair.text, pair.t, edit.t), _quoted(pair.hypothesis, pair.h, edit.h)
    places = _places(pair.t, edit.t), _places(pair.h, edit.h)
    if edit.phrases:
        left, right = edit.phrases
        old, new = f"“{left.quote(pair.t)}”", f"“{right.quote(pair.h)}”"
        places = left.places(pair.t), right.places(pair.h)
    action = f"replace {old} by {new}" if old and new else f"drop {old}" if old else f"add {new}"
    under = f" (under {', '.join(f'“{name}”' for name in step.operators)})" * bool(step.operators)
    return Evidence(
        f"{action} ({edit.reason}): {edit.change}, in {_POSITIONS[step.polarity]}{under}, "
        f"so it {_EFFECTS[step.effect]}",
        kind="edit",
        source=edit.source,
        text=places[0],
        hypothesis=places[1],
    )


def _places(analysis: Analysis, span: range) -> tuple[tuple[int, int], ...]:
    return ((analysis.tokens[span.start].start, analysis.tokens[span[-1]].end),) if span else ()


def _quoted(text: str, analysis: Analysis, span: range) -> str:
    return "".join(f"“{text[start:end]}”" for start, end in _places(analysis, span))
