"""What a checkpoint's outputs mean."""

import re
from collections.abc import Sequence

from eop_py import THREE_WAY, TWO_WAY, EopError, Label
from eop_py.toolkit.neural.checkpoint import Checkpoint

_SPELLINGS = {
    "entail(ment|s|ed)?|supports?": Label.ENTAILMENT,
    "contradict(ion|s|ory)?|refutes?": Label.CONTRADICTION,
    "neutral|not.enough.info": Label.NEUTRAL,
    "no[tn]?.?entail(ment|ed)?": Label.NON_ENTAILMENT,
}


def output_names(checkpoint: Checkpoint) -> list[str]:
    with checkpoint.reading():
        named = checkpoint.config.get("id2label") or {"0": "LABEL_0", "1": "LABEL_1"}
        return [str(named[str(output)]) for output in range(len(named))]


def output_labels(checkpoint: Checkpoint, given: Sequence[Label] | None) -> tuple[Label, ...]:
    """What each output means. A single output is given a second: see `with_opposite`."""
    names = output_names(checkpoint)
    labels = [_label(name) for name in names] if given is None else list(given)
    one_each = len(names) == len(labels) == len(set(labels))
    if len(labels) == 1:
        labels += [label for label in TWO_WAY if label not in labels]
    complete = set(labels) in (set(THREE_WAY), set(TWO_WAY), {Label.ENTAILMENT, Label.NEUTRAL})
    if complete and one_each:
        return tuple(Label(label) for label in labels if label)
    if len(names) == 1:
        raise EopError(
            f"The checkpoint {checkpoint.name} has one output, {names[0]}. Set the option 'labels' "
            "to [entailment] if a high score means that the text supports the hypothesis, or "
            "to [non_entailment] if it means the opposite. Its model card should say."
        )
    raise EopError(
        f"The checkpoint {checkpoint.name} calls its outputs {', '.join(names)}. Set the option "
        "'labels' to what each means, in that order, such as [entailment, neutral, "
        "contradiction] or [non_entailment, entailment]. Its model card should say."
    )


def _label(name: str) -> Label | None:
    spelt = (label for form, label in _SPELLINGS.items() if re.fullmatch(form, name.lower()))
    return next(spelt, None)
