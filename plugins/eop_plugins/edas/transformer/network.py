"""Runs a checkpoint over many inputs, in batches of like length."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from eop_plugins.edas.transformer import deberta
from eop_plugins.edas.transformer.checkpoint import Checkpoint, Weights
from eop_plugins.edas.transformer.hardware import Hardware
from eop_plugins.edas.transformer.windows import Input
from eop_py import EopError, progress

Forward = Callable[[Tensor, Tensor, Tensor], tuple[Tensor, Tensor]]
"""From a `Batch` to its logits and the hidden states that they were read from."""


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
        with checkpoint.reading(), hardware.working():
            if deberta.covers(checkpoint.config, weights):
                self._forward = deberta.Deberta(checkpoint.config, weights, hardware)
            else:
                from eop_plugins.edas.transformer.any_model import AnyModel

                self._forward = AnyModel(checkpoint, weights, hardware)

    def run(self, inputs: Sequence[Input]) -> Outputs:
        hardware = self.hardware
        order, results = [], []
        with (
            torch.inference_mode(),
            hardware.working(),
            progress("Reading", len(inputs)) as advance,
        ):
            for group in longest_first(inputs, hardware.batch_tokens):
                with self.checkpoint.reading():
                    batch = Batch.of([inputs[at] for at in group], self.checkpoint, hardware.device)
                    results.append([part.float().cpu() for part in self._forward(*batch)])
                order += group
                advance(len(group))
        back = np.argsort(order)
        outputs = Outputs(*(torch.cat(part).numpy()[back] for part in zip(*results, strict=True)))
        expected = len(self.checkpoint.output_names)
        if outputs.logits.shape[1] != expected or not np.isfinite(outputs.logits).all():
            raise EopError(
                f"The checkpoint {self.checkpoint.name} is damaged: it must give {expected} "
                f"finite scores, one for each of its labels."
            )
        return outputs


def longest_first(inputs: Sequence[Input], budget: int) -> Iterator[list[int]]:
    """The inputs' indices, in groups that hold at most `budget` tokens once padded."""
    order = sorted(range(len(inputs)), key=lambda at: -len(inputs[at].tokens))
    start = 0
    while start < len(order):
        count = max(1, budget // max(1, len(inputs[order[start]].tokens)))
        yield order[start : start + count]
        start += count
