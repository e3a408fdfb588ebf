"""Runs a checkpoint over many inputs, in batches of like length."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from eop_plugins.transformer import deberta
from eop_plugins.transformer.checkpoint import Checkpoint, Weights
from eop_plugins.transformer.hardware import Hardware
from eop_plugins.transformer.windows import Input
from eop_py import EopError, progress

Forward = Callable[[Tensor, Tensor, Tensor], tuple[Tensor, Tensor]]
"""From a `Batch` to its logits and the hidden states that they were read from."""

_CPU_BATCH_TOKENS = 1024
_GPU_BATCH_TOKENS = 16_384


class Batch(NamedTuple):
    tokens: Tensor
    segments: Tensor
    mask: Tensor

    @classmethod
    def of(cls, inputs: Sequence[Input], checkpoint: Checkpoint, device: torch.device) -> Self:
        lengths = np.array([len(given.tokens) for given in inputs])
        mask = np.arange(lengths.max()) < lengths[:, None]
        tokens = np.full(mask.shape, checkpoint.config.get("pad_token_id") or 0, dtype=np.int64)
        segments = np.zeros_like(tokens)
        tokens[mask] = [token for given in inputs for token in given.tokens]
        segments[mask] = [segment for given in inputs for segment in given.segments]
        return cls(*(torch.from_numpy(array).to(device) for array in (tokens, segments, mask)))


class Outputs(NamedTuple):
    logits: NDArray[np.float32]
    states: NDArray[np.float32]


class Network:
    def __init__(self, checkpoint: Checkpoint, weights: Weights, hardware: Hardware) -> None:
        self.checkpoint = checkpoint
        self.hardware = hardware
        self._forward: Forward
        with checkpoint.reading():
            if deberta.covers(checkpoint.config, weights):
                self._forward = deberta.Deberta(checkpoint.config, weights, hardware)
            else:
                from eop_plugins.transformer.any_model import AnyModel

                self._forward = AnyModel(checkpoint, weights, hardware)

    def run(self, inputs: Sequence[Input]) -> Outputs:
        device = self.hardware.device
        order = sorted(range(len(inputs)), key=lambda index: -len(inputs[index].tokens))
        budget = _CPU_BATCH_TOKENS if device.type == "cpu" else _GPU_BATCH_TOKENS
        results = []
        with torch.inference_mode(), progress("Reading", len(inputs)) as advance:
            for group in longest_first([inputs[index] for index in order], budget):
                with self.checkpoint.reading():
                    results.append(self._forward(*Batch.of(group, self.checkpoint, device)))
                advance(len(group))
        back = np.argsort(order)
        parts = zip(*results, strict=True)
        outputs = Outputs(*(torch.cat(part).float().cpu().numpy()[back] for part in parts))
        if not np.isfinite(outputs.logits).all():
            raise EopError(
                f"The checkpoint {self.checkpoint.name} gave a score that is not a number. "
                "Its weights are damaged, or it needs 'precision: float32'."
            )
        return outputs


def longest_first(inputs: Sequence[Input], budget: int) -> Iterator[Sequence[Input]]:
    """Groups of inputs, sorted so, that hold about `budget` tokens once padded."""
    start = 0
    while start < len(inputs):
        count = max(1, budget // len(inputs[start].tokens))
        yield inputs[start : start + count]
        start += count
