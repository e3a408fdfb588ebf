"""From a pair's deciding reading to the probabilities of the training data's labels."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.transformer.options import TransformerOptions
from eop_plugins.edas.transformer.reading import Reading
from eop_py import Context, EopError, Label, Probabilities, Targets
from eop_py.toolkit.arrays import Floats, load_arrays, product, require, save_arrays, softmax
from eop_py.toolkit.classifiers import Calibration, Classifier


def counts_as(outputs: Sequence[Label], labels: Sequence[Label]) -> NDArray[np.bool_]:
    """A table by label and output: whether the output is that label, or a kind of it."""
    table = np.array([[label in (out, out.two_way) for out in outputs] for label in labels])
    if not table.any(axis=1).all():
        raise EopError(
            f"The data's labels are {', '.join(labels)}, and the checkpoint tells apart only "
            f"{', '.join(outputs)}. Set 'training: head', which can learn new labels."
        )
    return table


def grouped(readings: Sequence[Reading], table: NDArray[np.bool_]) -> Probabilities:
    """The network's own answer, under the labels of a `counts_as` table."""
    logits = np.array([reading.logits for reading in readings], dtype=float)
    return product(softmax(logits.reshape(-1, table.shape[1])), table.T.astype(float))


@dataclass(frozen=True)
class Fitted:
    """A classifier on the frozen network's logits or last hidden state."""

    options: TransformerOptions
    classifier: Classifier

    @classmethod
    def fit(
        cls,
        options: TransformerOptions,
        readings: Sequence[Reading],
        targets: Targets,
        labels: Sequence[Label],
        context: Context,
    ) -> Self:
        features = _features(options, readings)
        return cls(options, Classifier.fit(options.classifier, features, targets, labels, context))

    def probabilities(self, readings: Sequence[Reading]) -> Probabilities:
        features = _features(self.options, readings)
        if features.shape[1] != self.classifier.width:
            raise EopError("The model's classifier does not fit its checkpoint. Train it again.")
        return self.classifier.probabilities(features)

    def save(self, folder: Path) -> None:
        self.classifier.save(folder)
        (folder / "width.json").write_text(json.dumps(self.classifier.width), encoding="utf-8")

    @classmethod
    def load(cls, options: TransformerOptions, folder: Path) -> Self:
        width = json.loads((folder / "width.json").read_bytes())
        return cls(options, Classifier.load(options.classifier, folder, width))


@dataclass(frozen=True)
class Calibrated:
    """A fine-tuned network's own answer, calibrated on held-out pairs."""

    table: NDArray[np.bool_]
    calibration: Calibration

    @classmethod
    def fit(cls, table: NDArray[np.bool_], readings: Sequence[Reading], targets: Targets) -> Self:
        return cls(table, Calibration.fit(_scores(readings, table), targets, np.eye(len(table))))

    def probabilities(self, readings: Sequence[Reading]) -> Probabilities:
        return self.calibration.probabilities(_scores(readings, self.table))

    def save(self, folder: Path) -> None:
        save_arrays(folder / "calibration.npz", {"weights": self.calibration.weights})

    @classmethod
    def load(cls, table: NDArray[np.bool_], folder: Path) -> Self:
        weights = load_arrays(folder / "calibration.npz")["weights"].astype(float)
        require(weights.shape == (len(table) + 1, len(table)), "the calibration has a wrong shape")
        return cls(table, Calibration(weights))


def _features(options: TransformerOptions, readings: Sequence[Reading]) -> Floats:
    head = options.training == "head"
    return np.array(
        [reading.state if head else reading.logits for reading in readings], dtype=float
    )


def _scores(readings: Sequence[Reading], table: NDArray[np.bool_]) -> Floats:
    return np.log(grouped(readings, table) + 1e-12)
