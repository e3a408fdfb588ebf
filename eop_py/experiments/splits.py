"""Seeded, stratified ways to divide pairs into those to train on and those to test on."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eop_py.core.pairs import Pair
from eop_py.system.errors import EopError, suggest

Rows = NDArray[np.intp]


class Split(NamedTuple):
    train: Rows
    test: Rows


def folds(
    pairs: Sequence[Pair], count: int, repeats: int, seed: int, group_by: str | None = None
) -> list[Split]:
    """`count` folds for each repeat. Pairs that agree in the column `group_by` stay together."""
    if count < 2 or repeats < 1:
        raise EopError("Cross-validation needs at least 2 folds and 1 repeat.")
    groups = _numbered(_column(pairs, group_by)) if group_by else np.arange(len(pairs))
    labels = _numbered(pair.label for pair in pairs)
    if (available := len(np.unique(groups))) < count:
        units = f"values of '{group_by}'" if group_by else "labelled pairs"
        raise EopError(
            f"{count} folds need {count} {units}, and the data has {available}. Lower --folds."
        )
    contents = np.zeros((available, labels.max() + 1))
    np.add.at(contents, (groups, labels), 1)
    random = np.random.default_rng(seed)
    dealt = [_deal(contents, count, random)[groups] for _ in range(repeats)]
    return [
        Split(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold))
        for fold_of in dealt
        for fold in range(count)
    ]


def stratified_order(pairs: Sequence[Pair], random: np.random.Generator) -> Rows:
    """A shuffle whose every beginning has each label, in about the proportions of the whole."""
    labels = _numbered(pair.label for pair in pairs)
    position = np.empty(len(pairs))
    for label, size in enumerate(np.bincount(labels)):
        position[labels == label] = random.permutation(size) / size
    return np.argsort(position, kind="stable")


def _deal(contents: NDArray[np.float64], count: int, random: np.random.Generator) -> Rows:
    """Each group's fold: the one with the least of its labels so far, and then the smallest."""
    held = np.zeros((count, contents.shape[1]))
    shares = contents / contents.sum(axis=0)
    # Large groups go first, so that small ones can even the folds out; the noise varies repeats.
    urgency = contents.sum(axis=1) * random.uniform(0.5, 1.5, len(contents))
    fold_of = np.empty(len(contents), np.intp)
    for group in np.argsort(-urgency):
        fold_of[group] = np.lexsort((held.sum(axis=1), (held * shares[group]).sum(axis=1)))[0]
        held[fold_of[group]] += contents[group]
    return fold_of


def _column(pairs: Sequence[Pair], name: str) -> list[str]:
    rows = [{"text": pair.text, "hypothesis": pair.hypothesis, **pair.extra} for pair in pairs]
    if not any(name in row for row in rows):
        known = {column for row in rows for column in row}
        raise EopError(f"The data has no column '{name}' to group by. {suggest(name, known)}")
    for pair, row in zip(pairs, rows, strict=True):
        if row.get(name) in (None, ""):
            raise EopError(f"The pair {pair.id} has no '{name}' to group by. Give it one.")
    return [str(row[name]) for row in rows]


def _numbered(keys: Iterable[Hashable]) -> Rows:
    return np.unique([str(key) for key in keys], return_inverse=True)[1]
