"""Reads pairs window by window, and finds the window that decides each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from eop_plugins.transformer.network import Network
from eop_plugins.transformer.windows import Cut, Cutter, Stretch
from eop_py import AnalysedPair, Label, batches
from eop_py.toolkit.arrays import Floats, softmax

_BATCH_WINDOWS = 8192


@dataclass(frozen=True, slots=True)
class Reading:
    passages: list[tuple[int, int]]
    claims: list[tuple[int, int]]
    logits: NDArray[np.float32]
    """By claim, passage and the checkpoint's output."""
    states: NDArray[np.float32]
    """By claim, passage and hidden unit."""
    relevant: NDArray[np.bool_]
    """By claim and passage: whether the passage is about the claim."""

    def deciding(
        self, labels: Sequence[Label], without: tuple[int, int] | None = None
    ) -> tuple[int, int]:
        """The claim and the passage whose window stands for the pair.

        One entailing passage proves a claim. One contradicted or unproved claim sinks the pair.
        """
        if self.relevant.size == 1:
            return 0, 0
        found = [(claim, self.best_passage(labels, claim)) for claim in range(len(self.claims))]
        shares = softmax(np.array([self.logits[window] for window in found], dtype=float))
        contradiction = _contradiction(shares, labels)
        if contradiction.any():
            return found[contradiction.argmax()]
        return found[shares[:, labels.index(Label.ENTAILMENT)].argmin()]

    def best_passage(self, labels: Sequence[Label], claim: int) -> int:
        shares = softmax(self.logits[claim].astype(float))
        column = labels.index(Label.ENTAILMENT)
        contradiction = _contradiction(shares, labels) * self.relevant[claim]
        if contradiction.any() and column not in shares.argmax(axis=1):
            return int(contradiction.argmax())
        return int(shares[:, column].argmax())


def read(pairs: Sequence[AnalysedPair], cutter: Cutter, network: Network) -> list[Reading]:
    readings = []
    for cuts in batches(cutter.cut(pairs), _BATCH_WINDOWS, _windows):
        inputs = [
            cutter.join(passage, claim)
            for cut in cuts
            for claim, passage in product(cut.claims, cut.passages)
        ]
        logits, states = network.run(inputs)
        start = 0
        for cut in cuts:
            rows = slice(start, start := start + _windows(cut))
            shape = (len(cut.claims), len(cut.passages), -1)
            readings.append(
                Reading(
                    [passage.place for passage in cut.passages],
                    [claim.place for claim in cut.claims],
                    logits[rows].reshape(shape),
                    states[rows].reshape(shape),
                    np.array([_relevant(claim, cut.passages) for claim in cut.claims]),
                )
            )
    return readings


def _windows(cut: Cut) -> int:
    return len(cut.claims) * len(cut.passages)


def _contradiction(shares: Floats, labels: Sequence[Label]) -> Floats:
    """Its probability in the rows where it is the answer, and 0 in the others."""
    answers = np.array([label is Label.CONTRADICTION for label in labels])[shares.argmax(axis=1)]
    return np.asarray(shares.max(axis=1) * answers)


def _relevant(claim: Stretch, passages: Sequence[Stretch]) -> NDArray[np.bool_]:
    """The passages that share most with a claim, rare tokens counting most.

    Checkpoints call unrelated sentences contradictions, and a long text has many of those.
    """
    if len(passages) == 1:
        return np.ones(1, dtype=bool)
    wanted = np.unique(claim.tokens)
    shared = np.array([np.isin(wanted, passage.tokens) for passage in passages])
    overlap = shared @ np.log((len(passages) + 1) / (shared.sum(axis=0) + 0.5))
    return np.asarray(overlap >= 0.75 * overlap.max())
