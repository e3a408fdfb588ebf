"""Groups inputs of like length, and pads them into tensors."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from eop_plugins.edas.transformer.checkpoint import Checkpoint
from eop_plugins.edas.transformer.inputs import Input


class Batch(NamedTuple):
    tokens: Tensor
    segments: Tensor
    mask: Tensor

    @classmethod
    def of(cls, inputs: Sequence[Input], checkpoint: Checkpoint, device: torch.device) -> Self:
        lengths = np.array([len(given.tokens) for given in inputs])
        mask = np.arange(lengths.max()) < lengths[:, None]
        arrays = np.zeros((3, *mask.shape), np.int64)
        arrays[0], arrays[2] = checkpoint.config.get("pad_token_id") or 0, mask
        arrays[0][mask] = np.fromiter(chain.from_iterable(given.tokens for given in inputs), int)
        arrays[1][mask] = np.fromiter(chain.from_iterable(given.segments for given in inputs), int)
        joined = torch.from_numpy(arrays)
        if device.type == "cuda":
            # A copy from ordinary memory would wait for the batches that the GPU still has to do.
            joined = joined.pin_memory().to(device, non_blocking=True)
        tokens, segments, present = joined.to(device)
        return cls(tokens, segments, present.bool())


def longest_first(inputs: Sequence[Input], budget: int, pads: bool) -> Iterator[list[int]]:
    """The inputs' indices, in groups that hold at most `budget` tokens once padded.

    Unless `pads`, a group's inputs all have one length.
    """
    lengths = [len(given.tokens) for given in inputs]
    order = sorted(range(len(inputs)), key=lengths.__getitem__, reverse=True)
    for run in [order] if pads else (list(same) for _, same in groupby(order, lengths.__getitem__)):
        start = 0
        while start < len(run):
            count = max(1, budget // max(1, lengths[run[start]]))
            yield run[start : start + count]
            start += count
