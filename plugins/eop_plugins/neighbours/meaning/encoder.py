"""Turns texts into vectors of length 1."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from eop_plugins.neighbours.meaning import bert
from eop_plugins.neighbours.meaning.checkpoint import SentenceCheckpoint
from eop_plugins.neighbours.meaning.pooling import Pooling
from eop_plugins.neighbours.meaning.windows import Windows
from eop_py import EopError, progress
from eop_py.toolkit.neural.batching import Batch, run_batches
from eop_py.toolkit.neural.hardware import Hardware

if TYPE_CHECKING:
    from eop_plugins.neighbours.meaning.any_encoder import AnyEncoder


class SentenceEncoder:
    def __init__(
        self, checkpoint: SentenceCheckpoint, hardware: Hardware, prefix: str | None
    ) -> None:
        self._checkpoint, self._hardware = checkpoint, hardware
        prefix = checkpoint.prompt if prefix is None else prefix
        self._windows = Windows(checkpoint, prefix)
        self._pooling = Pooling(checkpoint, hardware)
        if prefix and not self._pooling.includes_prompt:
            raise ValueError("its pooling leaves a prefix out, which eop-py cannot do")
        with hardware.working():
            self._network = _network(checkpoint, hardware)
        self.pads = self._network.pads

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A long text's vector is the mean of its windows' vectors, so nothing is truncated."""
        windows = self._windows.of(texts)
        inputs = [window for each in windows for window in each]
        with progress("Encoding", len(inputs)) as advance:
            (vectors,) = run_batches(self, [inputs], self._checkpoint, self._hardware, advance)
        if not vectors.isfinite().all():
            raise EopError(
                f"The checkpoint {self._checkpoint.name} is damaged: its vectors are not finite."
            )
        sums = np.add.reduceat(vectors.numpy(), np.cumsum([0, *map(len, windows[:-1])]))
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-12))

    def __call__(self, batch: Batch) -> tuple[Tensor]:
        return (self._pooling(self._network(batch).float(), batch.mask),)


def _network(checkpoint: SentenceCheckpoint, hardware: Hardware) -> "bert.Bert | AnyEncoder":
    # Older checkpoints, and transformers 5.0, save a layer norm's weights under these names.
    weights = {
        name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias"): tensor
        for name, tensor in checkpoint.weights().items()
    }
    if bert.covers(checkpoint.config, weights):
        return bert.Bert(checkpoint.config, weights, hardware)
    from eop_plugins.neighbours.meaning.any_encoder import AnyEncoder

    return AnyEncoder(checkpoint, weights, hardware)
