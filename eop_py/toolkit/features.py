"""A base for EDAs that describe a pair by named features and leave the rest to a classifier."""

import json
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from eop_py.contracts.eda import EDA, Targets
from eop_py.contracts.options import Options
from eop_py.core.decision import most_probable
from eop_py.core.explanation import Evidence, Explanation
from eop_py.core.labels import Probabilities
from eop_py.core.pairs import AnalysedPair
from eop_py.system.batching import batches
from eop_py.system.errors import EopError
from eop_py.toolkit.arrays import offsets
from eop_py.toolkit.classifiers import Classifier, ClassifierOptions, Logistic

Features = Mapping[str, float]
"""A pair's feature values by name. A feature that is left out is 0."""

_BATCH_FEATURES = 200_000


class FeatureOptions(Options):
    """The options of a `FeatureEDA`. Subclass it to add your own."""

    classifier: ClassifierOptions = Logistic()
    """`svm`, `forest`, `tree`, `logistic` or `naive_bayes`, with its own options."""


class FeatureEDA(EDA):
    """An EDA over named features. Implement `features`; it trains, saves and explains itself."""

    options: FeatureOptions

    @abstractmethod
    def features(self, pairs: Sequence[AnalysedPair]) -> Iterable[Features]:
        """Return each pair's features. They may depend on options and knowledge, not on `fit`."""

    def features_of(self, pairs: Sequence[AnalysedPair]) -> list[Features]:
        """Return `features` of the pairs, cached so that each pair's are computed once."""
        key = (type(self), self.options.model_dump_json(exclude={"classifier"}))
        return self.context.cached(key, pairs, self.features)

    def precompute(self, pairs: Sequence[AnalysedPair]) -> None:
        """Compute the pairs' features, so that folds share them."""
        self.features_of(pairs)

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        """Fit the classifier on the pairs' features. Raises `EopError` if they have none."""
        described = self.features_of(pairs)
        names = sorted({name for features in described for name in features})
        if not names:
            raise EopError("The training pairs have no features to learn from.")
        self._columns = {name: column for column, name in enumerate(names)}
        self._classifier = Classifier.fit(
            self.options.classifier, self._matrix(described), targets, self.labels, self.context
        )

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        """Return the classifier's probabilities. Raises `EopError` if a feature is not finite."""
        return self._classifier.probabilities(self._matrix(self.features_of(pairs)))

    def explain(self, pair: AnalysedPair) -> Explanation:
        """Return the pair's features, each weighted by its effect on the probability."""
        features = self.features_of([pair])[0]
        effects = self.effects(features, [[name] for name in features])
        evidence = [
            Evidence(f"{name} = {value:.3g}", effect, "feature")
            for (name, value), effect in zip(features.items(), effects, strict=True)
        ]
        summary = "Each feature's weight is what the probability loses when that feature is 0."
        return Explanation(summary, most_telling_first(evidence))

    def effects(self, features: Features, groups: Sequence[Collection[str]]) -> list[float]:
        """Return how far the chosen label's probability falls when each group is removed."""
        without = (
            {name: value for name, value in features.items() if name not in group}
            for group in groups
        )
        return self.losses(features, without)

    def losses(self, features: Features, variants: Iterable[Features]) -> list[float]:
        """Return how far the chosen label's probability falls when each variant is used instead."""
        described = batches(chain([features], variants), _BATCH_FEATURES, len)
        probabilities = np.vstack(
            [self._classifier.probabilities(self._matrix(b)) for b in described]
        )
        chosen = probabilities[:, most_probable(probabilities[0])]
        return [float(loss) for loss in chosen[0] - chosen[1:]]

    def save(self, folder: Path) -> None:
        """Write the features' names and the classifier into `folder`."""
        (folder / "features.json").write_text(json.dumps(list(self._columns)), encoding="utf-8")
        self._classifier.save(folder)

    def load(self, folder: Path) -> None:
        """Read what `save` wrote. Raises `ValueError` if it is damaged."""
        names = json.loads((folder / "features.json").read_bytes())
        self._columns = {name: column for column, name in enumerate(names)}
        self._classifier = Classifier.load(self.options.classifier, folder, len(names))

    def _matrix(self, described: Sequence[Features]) -> csr_array:
        """Features that training never saw are left out."""
        known = self._columns
        columns = np.array([known.get(name, -1) for row in described for name in row], np.intp)
        values = np.array([value for row in described for value in row.values()], float)
        if not np.isfinite(values).all():
            raise EopError(f"{type(self).__name__} gave a feature that is not a finite number.")
        seen = columns >= 0
        starts = offsets(seen)[offsets([len(row) for row in described])]
        return csr_array((values[seen], columns[seen], starts), (len(described), len(known)))


def most_telling_first(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    """Return the evidence sorted by the size of its weight, largest first."""
    return tuple(sorted(evidence, key=lambda item: -abs(item.weight or 0)))
