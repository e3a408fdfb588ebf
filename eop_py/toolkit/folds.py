"""Seeded, stratified folds, for cross-validation, calibration and ensembles."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from eop_py.toolkit.arrays import Indices


class Split(NamedTuple):
    """The indices of the rows to train on, and of those to test on."""

    train: Indices
    test: Indices


def grouped_folds(
    targets: Indices, groups: Indices, count: int, random: np.random.Generator
) -> list[Split]:
    """Return `count` splits that test each row once and never divide a group.

    `targets` and `groups` number each row's label and group from 0, as `numbered` does. With fewer
    groups than `count`, each group is a fold.
    """
    # Large groups go first, so that small ones can even the folds out. The noise varies repeats.
    sizes = np.bincount(groups)
    order = np.argsort(-sizes * random.uniform(0.5, 1.5, len(sizes)))
    return _splits(_assign(targets, groups, order, count))


def held_out_folds(targets: Indices, count: int, seed: int) -> list[Split]:
    """Return up to `count` splits of the rows, each with every label among its training rows.

    A row whose label occurs only once is therefore never tested. `targets` numbers each row's label
    from 0.
    """
    shuffled = np.random.default_rng(seed).permutation(len(targets))
    order = shuffled[np.argsort(targets[shuffled], kind="stable")]
    folds = _assign(targets, np.arange(len(targets)), order, count)
    return _splits(np.where(np.bincount(targets)[targets] > 1, folds, -1))


def numbered(keys: Iterable[Hashable]) -> Indices:
    """Return a number from 0 for each key. Keys that print the same share one."""
    return np.unique([str(key) for key in keys], return_inverse=True)[1]


def _assign(targets: Indices, groups: Indices, order: Indices, count: int) -> Indices:
    """Return each row's fold. Each group in turn joins the fold with the fewest of its labels."""
    group_counts = np.zeros((len(order), targets.max() + 1))
    np.add.at(group_counts, (groups, targets), 1)
    weights = group_counts / np.maximum(group_counts.sum(axis=0), 1)
    fold_counts = np.zeros((count, group_counts.shape[1]))
    folds = np.empty(len(order), np.intp)
    for group in order:
        crowding = (fold_counts * weights[group]).sum(axis=1)
        # Ties go to the smallest fold.
        folds[group] = np.lexsort((fold_counts.sum(axis=1), crowding))[0]
        fold_counts[folds[group]] += group_counts[group]
    return folds[groups]


def _splits(folds: Indices) -> list[Split]:
    return [
        Split(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold))
        for fold in np.unique(folds[folds >= 0])
    ]
