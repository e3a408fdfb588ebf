"""Computes what each space needs from a pair, and caches it on the pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from eop_plugins.edas.placeholder_kernel.anchors import Anchoring, anchor
from eop_plugins.edas.placeholder_kernel.kernel.forest import Forest, OversizedError, Values
from eop_plugins.edas.placeholder_kernel.kernel.productions import Productions
from eop_plugins.edas.placeholder_kernel.lexical import Overlap
from eop_plugins.edas.placeholder_kernel.limits import too_large
from eop_plugins.edas.placeholder_kernel.options import KernelOptions, Space
from eop_plugins.edas.placeholder_kernel.trees import Tree, pair_trees
from eop_plugins.edas.placeholder_kernel.triggers import Triggers, triggers
from eop_py import AnalysedPair, Context
from eop_py.toolkit.arrays import Floats, Indices

_FLAT_FEATURES = {Space.LEX: ("overlap",), Space.TRIG: Triggers._fields}


class Places(NamedTuple):
    """Where some pairs are in a kernel matrix that an experiment shares between its folds."""

    matrix: Values
    indices: Indices


@dataclass(frozen=True)
class Spaces:
    options: KernelOptions
    context: Context

    @property
    def with_trees(self) -> list[Space]:
        return [space for space in self.options.spaces if space.has_trees]

    @property
    def use_anchors(self) -> bool:
        return set(self.options.spaces) != {Space.SYNT}

    @property
    def flat_features(self) -> list[tuple[Space, str]]:
        """The columns of `features`."""
        spaces = self.options.spaces
        return [(space, name) for space in spaces for name in _FLAT_FEATURES.get(space, ())]

    def anchorings(self, pairs: Sequence[AnalysedPair]) -> list[Anchoring]:
        knowledge, least = self.context.knowledge, self.options.min_spelling
        return self.context.cached(
            (Anchoring, least), pairs, lambda new: anchor(new, knowledge, least)
        )

    def reanchored(self, pair: AnalysedPair, anchoring: Anchoring) -> AnalysedPair:
        """A copy of the pair that has these anchors in place of its own."""
        copy = replace(pair, memo={})
        self.context.cached((Anchoring, self.options.min_spelling), [copy], lambda _: [anchoring])
        return copy

    def features(self, pairs: Sequence[AnalysedPair], overlap: Overlap | None) -> Floats:
        """The features of `lex` and `trig`, whose kernels are plain dot products."""
        columns = [np.empty((len(pairs), 0))]
        if overlap:
            columns.append(np.c_[list(map(overlap.feature, pairs, self.anchorings(pairs)))])
        if Space.TRIG in self.options.spaces:
            fired = self.context.cached(
                (Triggers, self.options.min_spelling),
                pairs,
                lambda new: map(triggers, new, self.anchorings(new)),
            )
            columns.append(np.array(fired, float))
        return np.hstack(columns)

    def trees(self, space: Space, pair: AnalysedPair) -> tuple[Tree, Tree]:
        anchors = () if space is Space.SYNT else self.anchorings([pair])[0].anchors
        return pair_trees(pair, anchors, space, self.options)

    def forest(self, space: Space, pairs: Sequence[AnalysedPair]) -> Forest:
        productions = self.context.cached(
            self._shape(space),
            pairs,
            lambda new: [Productions.of(self.trees(space, pair)) for pair in new],
        )
        try:
            return Forest(Productions.joined(productions), self.options)
        except OversizedError as error:
            raise too_large(pairs[error.index], str(error)) from None

    def share(self, space: Space, pairs: Sequence[AnalysedPair]) -> None:
        """Computes the kernel matrix of these pairs, and stores it on them for `places` to find."""
        if not self.places(space, pairs):
            matrix, key = self.forest(space, pairs).gram(self.context), self._matrix_key(space)
            for index, pair in enumerate(pairs):
                pair.memo[key] = (matrix, index)

    def places(self, space: Space, pairs: Sequence[AnalysedPair]) -> Places | None:
        key = self._matrix_key(space)
        found = [pair.memo.get(key, (None, 0)) for pair in pairs]
        matrix = found[0][0]
        if matrix is None or any(other is not matrix for other, _ in found):
            return None
        return Places(matrix, np.array([index for _, index in found]))

    def _shape(self, space: Space) -> tuple[object, ...]:
        """Everything that the trees depend on."""
        options = self.options
        return (
            Productions,
            space,
            options.words,
            options.chunks,
            options.prune,
            options.min_spelling,
        )

    def _matrix_key(self, space: Space) -> tuple[object, ...]:
        options, knowledge = self.options, self.context.knowledge.fingerprint
        return self._shape(space), options.decay, options.normalise, options.max_steps, knowledge
