"""The trained model: the support vectors in each space, and their coefficients."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from pydantic import TypeAdapter

from eop_plugins.edas.placeholder_kernel.kernel.forest import Forest, Values
from eop_plugins.edas.placeholder_kernel.kernel.productions import Productions
from eop_plugins.edas.placeholder_kernel.lexical import Overlap
from eop_plugins.edas.placeholder_kernel.options import Space
from eop_plugins.edas.placeholder_kernel.spaces import Places, Spaces
from eop_py import AnalysedPair, Label, Targets
from eop_py.toolkit.arrays import Floats, load_arrays, require, save_arrays
from eop_py.toolkit.classifiers import KernelClassifier, sample_weights

_ROWS_AT_ONCE = 64


class Example(NamedTuple):
    """A support vector, as explanations show it."""

    text: str
    hypothesis: str
    label: Label


@dataclass(frozen=True)
class Model:
    spaces: Spaces
    classifier: KernelClassifier
    examples: Sequence[Example]
    forests: Mapping[Space, Forest]
    features: Floats
    overlap: Overlap | None
    places: Mapping[Space, Places] = field(default_factory=dict)

    @classmethod
    def fit(
        cls,
        spaces: Spaces,
        pairs: Sequence[AnalysedPair],
        targets: Targets,
        labels: Sequence[Label],
    ) -> Self:
        options, context = spaces.options, spaces.context
        weights = sample_weights(options.class_weight, targets, labels)
        overlap = None
        if Space.LEX in options.spaces:
            overlap = Overlap.fit(pairs, spaces.anchorings(pairs))
        features = spaces.features(pairs, overlap)
        gram = _flat_values(spaces, features, features)
        shared = {}
        for space in spaces.with_trees:
            if places := spaces.places(space, pairs):
                shared[space] = places
                _add(gram, options.spaces[space], _between(places, places))
            else:
                _add(gram, options.spaces[space], spaces.forest(space, pairs).gram(context))

        classifier = KernelClassifier.fit(gram, targets, weights, options.c, context)
        kept = classifier.support
        return cls(
            spaces,
            classifier,
            [Example(pairs[i].text, pairs[i].hypothesis, labels[targets[i]]) for i in kept],
            {space: spaces.forest(space, [pairs[i] for i in kept]) for space in spaces.with_trees},
            features[kept],
            overlap,
            {space: Places(matrix, indices[kept]) for space, (matrix, indices) in shared.items()},
        )

    def flat_rows(self, pairs: Sequence[AnalysedPair]) -> Floats:
        """The part of `kernel_rows` that `lex` and `trig` give."""
        return _flat_values(self.spaces, self.spaces.features(pairs, self.overlap), self.features)

    def kernel_rows(self, pairs: Sequence[AnalysedPair]) -> Floats:
        """Each pair's value with each support vector, summed over the spaces."""
        spaces = self.spaces
        total = self.flat_rows(pairs)
        for space, forest in self.forests.items():
            rows, columns = spaces.places(space, pairs), self.places.get(space)
            if rows and columns and rows.matrix is columns.matrix:
                values = _between(rows, columns)
            else:
                values = forest.values(spaces.forest(space, pairs), spaces.context)
            _add(total, spaces.options.spaces[space], values)
        return total

    def save(self, folder: Path) -> None:
        save_arrays(folder / "machine.npz", {**self.classifier.arrays(), "features": self.features})
        (folder / "examples.json").write_text(json.dumps(self.examples), encoding="utf-8")
        for space, forest in self.forests.items():
            save_arrays(folder / f"{space}.npz", forest.productions._asdict())
        if self.overlap:
            (folder / "lex.json").write_text(self.overlap.model_dump_json(), encoding="utf-8")

    @classmethod
    def load(cls, spaces: Spaces, folder: Path, labels: Sequence[Label]) -> Self:
        arrays = load_arrays(folder / "machine.npz")
        classifier, features = KernelClassifier.from_arrays(arrays), arrays["features"]
        count = len(classifier.support)
        examples = TypeAdapter(list[Example]).validate_json((folder / "examples.json").read_bytes())
        forests = {
            space: Forest(
                Productions.from_arrays(load_arrays(folder / f"{space}.npz")), spaces.options
            )
            for space in spaces.with_trees
        }
        overlap = None
        if Space.LEX in spaces.options.spaces:
            overlap = Overlap.model_validate_json((folder / "lex.json").read_bytes())
        require(
            {len(examples), *map(len, forests.values())} == {count}
            and features.shape == (count, len(spaces.flat_features)),
            "its files disagree about the support vectors",
        )
        require(
            classifier.calibration.weights.shape[1] == len(labels),
            "its classifier has a different number of labels",
        )
        return cls(spaces, classifier, examples, forests, features.astype(float), overlap)


def _between(rows: Places, columns: Places) -> Values:
    return rows.matrix[np.ix_(rows.indices, columns.indices)]


def _parts(matrix: Floats) -> list[slice]:
    """Slices of a few rows each. Working on one at a time avoids a second copy of the matrix."""
    return [slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(matrix), _ROWS_AT_ONCE)]


def _add(total: Floats, weight: float, values: Values) -> None:
    for part in _parts(total):
        total[part] += np.float64(weight) * values[part]


def _flat_values(spaces: Spaces, rows: Floats, columns: Floats) -> Floats:
    total = np.zeros((len(rows), len(columns)))
    for feature, (space, _) in enumerate(spaces.flat_features):
        for part in _parts(total):
            products = np.outer(rows[part, feature], columns[:, feature])
            total[part] += spaces.options.spaces[space] * products
    return total
