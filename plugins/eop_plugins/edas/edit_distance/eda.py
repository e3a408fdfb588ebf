"""The edit distance EDA."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from eop_plugins.edas.edit_distance.comparison import Comparison
from eop_plugins.edas.edit_distance.options import EditDistanceOptions
from eop_plugins.edas.edit_distance.threshold import Threshold
from eop_py import (
    EDA,
    TWO_WAY,
    AnalysedPair,
    Analysis,
    Context,
    EopError,
    Explanation,
    Label,
    Layer,
    Probabilities,
    Targets,
)
from eop_py.toolkit.arrays import Floats, load_arrays, require, save_arrays
from eop_py.toolkit.features import most_telling_first
from eop_py.toolkit.lexical import is_content, read_lines
from eop_py.toolkit.word_links import Side, check_lengths, word_links


class EditDistance(EDA):
    options: EditDistanceOptions
    needs = frozenset({Layer.LEMMAS})
    labels = TWO_WAY

    def __init__(self, options: EditDistanceOptions, context: Context) -> None:
        super().__init__(options, context)
        self._threshold = Threshold(options.threshold or 0)

    @property
    def needs_training(self) -> bool:
        return self.options.threshold is None

    def prepare(self) -> None:
        _ = self._stop_words

    def precompute(self, pairs: Sequence[AnalysedPair]) -> None:
        self._distances(pairs)

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        if Label.ENTAILMENT not in self.labels:
            raise EopError("edit_distance needs some training pairs that are entailments.")
        entailed = targets == self.labels.index(Label.ENTAILMENT)
        self._threshold = Threshold.fit(self._distances(pairs), entailed, self.options.measure)
        self.labels = TWO_WAY  # a distance cannot tell contradiction from neutral

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        return self._threshold.probabilities(self._distances(pairs))

    def explain(self, pair: AnalysedPair) -> Explanation:
        compared = next(self._compare([pair]))
        distance = compared.distance()
        edits = list(compared.costs.cheapest_edits())[::-1]
        savings = np.array([0, *(cost for _, _, cost in edits)]) / compared.scale
        rows = self._threshold.probabilities(distance - savings)
        entailed = distance < self._threshold.distance
        chosen = rows[:, 0 if entailed else 1]
        evidence = [
            compared.evidence(i, j, cost, float(weight))
            for (i, j, cost), weight in zip(edits, chosen[0] - chosen[1:], strict=True)
            if cost or j is not None
        ]
        return Explanation(
            f"The edit distance is {distance:.3f}, which is {'' if entailed else 'not '}below the "
            f"threshold of {self._threshold.distance:.3f}.",
            most_telling_first(evidence),
        )

    def save(self, folder: Path) -> None:
        save_arrays(folder / "threshold.npz", self._threshold._asdict())

    def load(self, folder: Path) -> None:
        arrays = load_arrays(folder / "threshold.npz")
        self._threshold = Threshold(*(float(arrays[name].item()) for name in Threshold._fields))
        require(self.labels == TWO_WAY, "the labels are not two-way")
        require(self._threshold.slope > 0, "the slope is not positive")

    def _distances(self, pairs: Sequence[AnalysedPair]) -> Floats:
        def compute(missing: Sequence[AnalysedPair]) -> Iterator[float]:
            return map(Comparison.distance, self._compare(missing))

        key = self.options.model_dump_json(exclude={"measure", "threshold"})
        return np.array(self.context.cached((type(self), key, self._stop_words), pairs, compute))

    def _compare(self, pairs: Sequence[AnalysedPair]) -> Iterator[Comparison]:
        sides = [(self._kept(pair.t), self._kept(pair.h)) for pair in pairs]
        for t, h in sides:
            check_lengths(len(t.tokens), len(h.tokens))
        for (t, h), links in zip(sides, word_links(sides, self.context.knowledge), strict=True):
            yield Comparison(t, h, links, self.options)

    def _kept(self, side: Analysis) -> Side:
        """The words to compare. A side that has only stop words keeps them."""
        every = not self.options.content_words_only
        kept = [
            index
            for index, token in enumerate(side.tokens)
            if (every or is_content(token))
            and (self.options.keep_numbers or token.pos != "NUM")
            and token.word.lower() not in self._stop_words
        ]
        return Side(side, kept or range(len(side.tokens)))

    @cached_property
    def _stop_words(self) -> frozenset[str]:
        file = self.options.stop_words
        return frozenset(line.lower() for _, line in (read_lines(file) if file else ()))
