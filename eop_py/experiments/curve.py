"""Learning curves: accuracy against the number of training pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

import numpy as np

from eop_py.experiments.design import Design
from eop_py.experiments.splits import stratified_order
from eop_py.experiments.trials import Trials
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError
from eop_py.toolkit.folds import Split

_MOST_HALVINGS = 6
_SMALLEST_HALF = 20


@dataclass(frozen=True)
class CurvePoint:
    pairs: int
    accuracy: float
    """The mean of the `accuracies`."""
    deviation: float
    accuracies: list[float]


def learning_curves(
    recognizers: Sequence[Recognizer], design: Design, sizes: Sequence[int] = (), repeats: int = 3
) -> list[list[CurvePoint]]:
    """A curve for each recognizer's config, all from the same nested, stratified samples."""
    for recognizer in recognizers:
        if not recognizer.eda.needs_training:
            raise EopError(
                f"The EDA '{recognizer.config.eda.type}' learns nothing: it has no curve."
            )
    samples = _samples(design, _sizes(design, sizes), repeats, recognizers[0].config.seed)
    splits = [split for of_one_size in samples.values() for split in of_one_size]
    trials = Trials(design.pairs, recognizers[0].workers)
    curves = []
    for recognizer in recognizers:
        scores = iter(trials.accuracies(splits, trials.decide(recognizer.config, splits)))
        curves.append([_point(size, [next(scores) for _ in samples[size]]) for size in samples])
    return curves


def _sizes(design: Design, asked: Sequence[int]) -> list[int]:
    """Return the training sizes: by default all the pairs, half, a quarter, and so on."""
    most = min(len(split.train) for split in design.splits)
    halves = (most >> times for times in range(1, _MOST_HALVINGS + 1))
    sizes = sorted(set(asked or [most, *(half for half in halves if half >= _SMALLEST_HALF)]))
    if sizes[0] < 2 or sizes[-1] > most:
        raise EopError(f"--sizes must be from 2 to {most:,}, the number of pairs to train on.")
    return sizes


def _samples(design: Design, sizes: list[int], repeats: int, seed: int) -> dict[int, list[Split]]:
    random = np.random.default_rng(seed)
    samples: dict[int, list[Split]] = {size: [] for size in sizes}
    for train, test in design.splits:
        for repeat in range(repeats):
            order = train[stratified_order([design.pairs[row] for row in train], random)]
            for size in sizes:
                if size < len(train) or not repeat:  # There is only one sample of the full size.
                    samples[size].append(Split(np.sort(order[:size]), test))
    return samples


def _point(size: int, accuracies: list[float]) -> CurvePoint:
    deviation = stdev(accuracies) if len(accuracies) > 1 else 0.0
    return CurvePoint(size, fmean(accuracies), deviation, accuracies)
