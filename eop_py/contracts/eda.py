"""The EDA (entailment decision algorithm) contract: analysed pairs to probabilities."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import final

import numpy as np
from numpy.typing import NDArray

from eop_py.contracts.component import Component
from eop_py.core.analysis import Layer
from eop_py.core.explanation import Explanation
from eop_py.core.labels import THREE_WAY, Label, Probabilities, common_labels, express
from eop_py.core.pairs import AnalysedPair
from eop_py.system.errors import EopError

Targets = NDArray[np.intp]
"""Each pair's gold label, as an index into the EDA's `labels`."""


class EDA(Component, ABC):
    """An entailment decision algorithm. Subclass it, and implement at least `predict`.

    To use another EDA inside your own, call its `fit_labelled`, `predict_checked`,
    `save_with_labels` and `load_with_labels`. They wrap `fit`, `predict`, `save` and `load`.
    """

    labels: tuple[Label, ...] = THREE_WAY
    """The columns of `predict`. Training sets them from the data."""

    @property
    def needs(self) -> frozenset[Layer]:
        """The layers of analysis that it reads. If it needs none, no parser is loaded."""
        return frozenset()

    @property
    def needs_training(self) -> bool:
        """Whether it must be fitted before it predicts. By default, whether it implements `fit`."""
        return type(self).fit is not EDA.fit

    def check_training_size(self, count: int) -> None:
        """Raise `EopError` if `count` training pairs are too many. It runs before any analysis."""

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        """Learn from `pairs` and their `targets`, forgetting whatever was learnt before."""

    @abstractmethod
    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        """Return a row for each pair and a column for each of `labels`.

        A row sums to 1, or is all NaN to abstain, and does not depend on the other pairs. Raise
        `EopError` to refuse a pair.
        """

    def explain(self, pair: AnalysedPair) -> Explanation:
        """Return the evidence behind `predict`'s answer for this pair."""
        return Explanation(f"{type(self).__name__} gives no evidence for its decisions.")

    def precompute(self, pairs: Sequence[AnalysedPair]) -> None:
        """Compute in advance anything that all the folds of an experiment on `pairs` can share."""

    def save(self, folder: Path) -> None:
        """Write what `fit` learnt into this empty folder, as plain data and never a pickle."""

    def load(self, folder: Path) -> None:
        """Read what `save` wrote.

        The files are not trusted, so check them, and raise `ValueError` if they are invalid.
        """

    @final
    def fit_labelled(self, pairs: Sequence[AnalysedPair], gold: Sequence[Label]) -> None:
        """Set `labels` from the pairs' `gold` labels and call `fit`, if the EDA needs training."""
        if self.needs_training:
            self.labels = common_labels(gold)
            targets = [self.labels.index(express(label, self.labels)) for label in gold]
            self.fit(pairs, np.array(targets, dtype=np.intp))

    @final
    def predict_checked(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        """Return `predict`'s rows, or raise `EopError` if they are not probabilities."""
        rows = np.asarray(self.predict(pairs), dtype=float)
        if rows.shape == (len(pairs), len(self.labels)):
            given = rows[~np.isnan(rows).all(axis=1)]
            if (given >= 0).all() and (abs(given.sum(axis=1) - 1) < 1e-4).all():
                return rows
        raise EopError(
            f"The EDA {type(self).__name__} must give each pair {len(self.labels)} "
            f"probabilities ({', '.join(self.labels)}) that sum to 1, or all NaN to abstain."
        )

    @final
    def save_with_labels(self, folder: Path) -> None:
        """Create `folder`, write the labels into it, and call `save`."""
        folder.mkdir(parents=True)
        (folder / "labels.json").write_text(json.dumps(self.labels), encoding="utf-8")
        self.save(folder)

    @final
    def load_with_labels(self, folder: Path) -> None:
        """Read the labels from `folder` and call `load`. Raises `ValueError` if it is damaged."""
        self.labels = tuple(map(Label, json.loads((folder / "labels.json").read_bytes())))
        self.load(folder)
