"""Which pairs can be learnt from or scored."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from eop_py.core.labels import Label, common_labels
from eop_py.core.pairs import Pair
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)


def labelled(pairs: Sequence[Pair], purpose: str) -> dict[int, Pair]:
    """Return the pairs that have a gold label, by index.

    If some labels are two-way, all are made two-way. `purpose` names the task in a warning.
    """
    kept = {index: pair for index, pair in enumerate(pairs) if pair.label}
    if 0 < len(kept) < len(pairs):
        missing = len(pairs) - len(kept)
        log.warning("%d pairs with no gold label are left out of %s.", missing, purpose)
    labels = set(gold_labels(kept.values()))
    if len(common_labels(labels)) == len(labels):
        return kept
    log.warning("Some pairs have two-way labels, so all are taken two-way.")
    return {index: replace(p, label=p.label and p.label.two_way) for index, p in kept.items()}


def gold_labels(pairs: Iterable[Pair]) -> list[Label]:
    return [pair.label for pair in pairs if pair.label]


def require_two_labels(gold: Sequence[Label]) -> None:
    if len(set(gold)) < 2:
        found = ", ".join(f"{count:,} {label}" for label, count in Counter(gold).items())
        raise EopError(
            f"Training needs pairs of at least two labels, and the data has {found or 'none'}. "
            "Add pairs with another label, or name the label column with --columns."
        )
