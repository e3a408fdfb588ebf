"""Seeded, stratified ways to divide pairs into those to train on and those to test on."""

from collections.abc import Sequence

import numpy as np

from eop_py.core.pairs import Pair
from eop_py.system.errors import EopError, suggest
from eop_py.toolkit.arrays import Indices
from eop_py.toolkit.folds import Split, grouped_folds, numbered


def folds(
    pairs: Sequence[Pair], count: int, repeats: int, seed: int, group_by: str | None = None
) -> list[Split]:
    """Return `count` folds for each repeat. Pairs with equal `group_by` values share a fold."""
    if count < 2 or repeats < 1:
        raise EopError("Cross-validation needs at least 2 folds and 1 repeat.")
    groups = numbered(_column(pairs, group_by)) if group_by else np.arange(len(pairs))
    labels = numbered(pair.label for pair in pairs)
    if (available := len(np.unique(groups))) < count:
        units = f"values of '{group_by}'" if group_by else "labelled pairs"
        raise EopError(
            f"{count} folds need {count} {units}, and the data has {available}. Lower --folds."
        )
    random = np.random.default_rng(seed)
    return [split for _ in range(repeats) for split in grouped_folds(labels, groups, count, random)]


def stratified_order(pairs: Sequence[Pair], random: np.random.Generator) -> Indices:
    """Return a shuffled order in which every prefix has about the whole's label proportions."""
    labels = numbered(pair.label for pair in pairs)
    position = np.empty(len(pairs))
    for label, size in enumerate(np.bincount(labels)):
        position[labels == label] = random.permutation(size) / size
    return np.argsort(position, kind="stable")


def _column(pairs: Sequence[Pair], name: str) -> list[str]:
    rows = [{"text": pair.text, "hypothesis": pair.hypothesis, **pair.extra} for pair in pairs]
    if not any(name in row for row in rows):
        known = {column for row in rows for column in row}
        raise EopError(f"The data has no column '{name}' to group by. {suggest(name, known)}")
    for pair, row in zip(pairs, rows, strict=True):
        if row.get(name) in (None, ""):
            raise EopError(f"The pair {pair.id} has no '{name}' to group by. Give it one.")
    return [str(row[name]) for row in rows]
