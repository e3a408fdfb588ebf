"""Which label each class in scikit-learn's y stands for.

scikit-learn's ensembles encode y before an estimator sees it, replacing each value with its index
in sorted order.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eop_py.contracts.eda import Targets
from eop_py.core.labels import Label, express
from eop_py.core.pairs import Pair
from eop_py.experiments.significance import over_pairs
from eop_py.io.reading import read_pairs
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError

_PAIRS_CHECKED = 100
_ENCODING_ADVICE = (
    "Voting, Stacking, Bagging and cross_val_predict replace each value of your y with its place "
    "in sorted order. There, if your y holds labels' names, pass "
    "labels=dict(enumerate(sorted(set(y))))."
)


def class_meanings(
    classes: NDArray[Any], labels: Mapping[Any, str] | None, pairs: Sequence[Pair], targets: Targets
) -> list[Label]:
    """Return each class's label, from `labels`, the class's name or the pairs' gold labels."""
    meanings = _parsed(classes.tolist(), labels or {})
    if not meanings and _may_be_encoded(classes):
        if not labels:
            meanings = _from_gold(pairs, targets)
        elif classes[-1] == len(labels) - 1:
            meanings = _parsed(np.unique(list(labels))[classes].tolist(), labels)
    if len(set(meanings)) < len(classes):
        hint = f"{_ENCODING_ADVICE} If these numbers are your own, say"
        raise EopError(
            f"Each value of y must stand for a different label, and y has {classes[:9]}. "
            f"{hint if _may_be_encoded(classes) else 'Say'} what they mean, as in "
            "labels={1: 'entailment', 0: 'non_entailment'}."
        )
    return meanings


def refuse_swapped_meanings(
    recognizer: Recognizer,
    classes: NDArray[Any],
    meanings: Sequence[Label],
    pairs: Sequence[Pair],
    targets: Targets,
) -> None:
    """Raise `EopError` if the decisions show that `labels` gives the classes the wrong meanings.

    The user's own 0 and 1 may mean the opposite of an ensemble's encoded 0 and 1, and only the
    model's decisions can tell the two cases apart.
    """
    encoded = sorted(meanings)
    if not _may_be_encoded(classes) or encoded == list(meanings):
        return
    sample = np.random.default_rng(0).permutation(len(pairs))[:_PAIRS_CHECKED]
    decisions = recognizer.predict([pairs[at] for at in sample])

    def right(reading: Sequence[Label]) -> list[bool]:
        gold = (express(reading[target], recognizer.labels) for target in targets[sample])
        return [
            express(decision.label, reading) is express(label, reading)
            for decision, label in zip(decisions, gold, strict=True)
        ]

    as_given, as_encoded = right(meanings), right(encoded)
    difference = over_pairs(as_encoded, as_given)
    if difference.gain > 0 and difference.p_value < 0.01:
        raise EopError(
            "labels seems to be the wrong way round: the model agrees with "
            f"{np.mean(as_given):.0%} of y, and would with {np.mean(as_encoded):.0%} if the "
            f"classes were {', '.join(encoded)}. {_ENCODING_ADVICE} If labels is right, put "
            "the labels' names in y."
        )


def _may_be_encoded(classes: NDArray[Any]) -> bool:
    return classes.dtype.kind == "i" and len(classes) > 0 and classes[0] >= 0 and classes[-1] < 3


def _parsed(values: Sequence[Any], labels: Mapping[Any, str]) -> list[Label]:
    """Parse the values as a file's label column. Return nothing unless all of them are labels."""
    rows = [{"text": "t", "hypothesis": "h", "label": value} for value in values]
    try:
        pairs = read_pairs(rows, labels={str(value): name for value, name in labels.items()})
    except EopError:
        return []
    meanings = [pair.label for pair in pairs if pair.label]
    return meanings if len(meanings) == len(values) else []


def _from_gold(pairs: Sequence[Pair], targets: Targets) -> list[Label]:
    """Return each class's gold label, or nothing if a class's pairs disagree even two-way."""
    found: list[set[Label]] = [set() for _ in range(targets.max() + 1)]
    for pair, target in zip(pairs, targets, strict=True):
        if pair.label:
            found[target].add(pair.label)
    if any(len(labels) > 1 for labels in found):
        found = [{label.two_way for label in labels} for labels in found]
    return [min(labels) for labels in found] if all(len(labels) == 1 for labels in found) else []
