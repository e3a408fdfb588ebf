"""Reads pairs window by window, and finds the window that decides each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.transformer.inputs import Chunk
from eop_plugins.edas.transformer.sentences import Offsets
from eop_plugins.edas.transformer.windows import Chunker, Chunks
from eop_py import Label, batches
from eop_py.toolkit.arrays import Floats, softmax

if TYPE_CHECKING:
    from eop_plugins.edas.transformer.network import Network

_BATCH_WINDOWS = 8192
_RELEVANT_SHARE = 0.75


class Window(NamedTuple):
    """One passage of the text against one claim of the hypothesis, as the network saw it."""

    passage: Offsets
    claim: Offsets
    logits: NDArray[np.float32]
    state: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class WindowScores:
    """A pair's windows. The arrays are indexed by claim, then by passage."""

    outputs: Sequence[Label]
    passages: list[Offsets]
    claims: list[Offsets]
    logits: NDArray[np.float32]
    states: NDArray[np.float32]
    overlap: Floats

    def deciding(self) -> Window:
        """One contradicted or unproved claim sinks a hypothesis, so the worst stands for it."""
        windows = self.best_windows()
        if len(windows) == 1:
            return windows[0]
        entailment, contradiction = self._support(np.array([window.logits for window in windows]))
        return windows[contradiction.argmax() if contradiction.any() else entailment.argmin()]

    def best_windows(self) -> list[Window]:
        """For each claim, the passage that entails it, or contradicts it, or comes nearest."""
        return [
            Window(self.passages[at], place, self.logits[claim, at], self.states[claim, at])
            for claim, place in enumerate(self.claims)
            for at in [self._best_passage(claim)]
        ]

    def without(self, place: Offsets) -> Self:
        """Leaving out every passage that overlaps this part of the text."""
        passages = enumerate(self.passages)
        kept = [at for at, (start, end) in passages if end <= place[0] or start >= place[1]]
        return replace(
            self,
            passages=[self.passages[at] for at in kept],
            logits=self.logits[:, kept],
            states=self.states[:, kept],
            overlap=self.overlap[:, kept],
        )

    def _best_passage(self, claim: int) -> int:
        if len(self.passages) == 1:
            return 0
        entailment, contradiction = self._support(self.logits[claim])
        # Checkpoints call unrelated sentences contradictions, and a long text has many of those.
        contradiction *= self.overlap[claim] >= _RELEVANT_SHARE * self.overlap[claim].max()
        refuted = contradiction.any() and entailment.max() <= 0.5
        return int((contradiction if refuted else entailment).argmax())

    def _support(self, logits: NDArray[np.float32]) -> tuple[Floats, Floats]:
        """Each row's probability of entailment, and of contradiction where that is its answer."""
        probabilities = softmax(logits.astype(float))
        refutes = np.array([label is Label.CONTRADICTION for label in self.outputs])
        contradiction = probabilities.max(axis=1) * refutes[probabilities.argmax(axis=1)]
        return probabilities[:, self.outputs.index(Label.ENTAILMENT)], contradiction


def read(
    chunked: Sequence[Chunks], chunker: Chunker, network: "Network", outputs: Sequence[Label]
) -> list[WindowScores]:
    window_scores = []
    for batch in batches(chunked, _BATCH_WINDOWS, Chunks.size):
        windows = (window for chunks in batch for window in product(chunks.claims, chunks.passages))
        logits, states = network.run([chunker.join(passage, claim) for claim, passage in windows])
        start = 0
        for chunks in batch:
            rows = slice(start, start + chunks.size())
            shape = (len(chunks.claims), len(chunks.passages), -1)
            window_scores.append(
                WindowScores(
                    outputs,
                    [passage.place for passage in chunks.passages],
                    [claim.place for claim in chunks.claims],
                    logits[rows].reshape(shape),
                    states[rows].reshape(shape),
                    np.array([_overlap(claim, chunks.passages) for claim in chunks.claims]),
                )
            )
            start = rows.stop
    return window_scores


def _overlap(claim: Chunk, passages: Sequence[Chunk]) -> Floats:
    """How much of a claim each passage shares, the tokens that few passages have counting most."""
    if len(passages) == 1:
        return np.ones(1)
    wanted = np.unique(claim.tokens)
    shared = np.array([np.isin(wanted, passage.tokens) for passage in passages])
    return np.asarray(shared @ np.log((len(passages) + 1) / (shared.sum(axis=0) + 0.5)))
