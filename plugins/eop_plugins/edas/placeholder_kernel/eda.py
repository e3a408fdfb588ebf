"""The placeholder-kernel EDA: a support vector machine over a sum of feature spaces."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from eop_plugins.edas.placeholder_kernel.explanation import explain
from eop_plugins.edas.placeholder_kernel.limits import bytes_per_value, check_memory
from eop_plugins.edas.placeholder_kernel.model import Model
from eop_plugins.edas.placeholder_kernel.options import KernelOptions
from eop_plugins.edas.placeholder_kernel.spaces import Spaces
from eop_py import (
    EDA,
    AnalysedPair,
    Explanation,
    Layer,
    Probabilities,
    Targets,
    batches,
    free_memory,
)

_VALUES_AT_ONCE = 4_000_000


class PlaceholderKernel(EDA):
    options: KernelOptions
    needs = frozenset({Layer.LEMMAS, Layer.DEPENDENCIES, Layer.CONSTITUENTS})

    @cached_property
    def spaces(self) -> Spaces:
        return Spaces(self.options, self.context)

    def check_training_size(self, count: int) -> None:
        check_memory(count, self.context.workers.jobs)

    def precompute(self, pairs: Sequence[AnalysedPair]) -> None:
        spaces = self.spaces
        if not pairs:
            return
        if spaces.use_anchors:
            spaces.anchorings(pairs)
        spaces.features(pairs, overlap=None)  # the overlap depends on the fold
        # The folds share one matrix only if it fits in memory beside a fold's own.
        per_value = 4 * len(spaces.with_trees) + bytes_per_value(self.context.workers.jobs)
        if per_value * len(pairs) ** 2 <= free_memory():
            for space in spaces.with_trees:
                spaces.share(space, pairs)

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        self.check_training_size(len(pairs))
        self._model = Model.fit(self.spaces, pairs, targets, self.labels)

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        model = self._model
        rows = [
            model.classifier.probabilities(model.kernel_rows(batch))
            for batch in batches(pairs, _VALUES_AT_ONCE // len(model.examples))
        ]
        return np.vstack([np.empty((0, len(self.labels))), *rows])

    def explain(self, pair: AnalysedPair) -> Explanation:
        return explain(self._model, pair)

    def save(self, folder: Path) -> None:
        self._model.save(folder)

    def load(self, folder: Path) -> None:
        self._model = Model.load(self.spaces, folder, self.labels)
