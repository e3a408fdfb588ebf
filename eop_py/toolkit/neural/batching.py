"""Groups inputs of like length, pads them into tensors, and runs a network over them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, groupby
from typing import NamedTuple, Protocol, Self

import numpy as np
import torch
from torch import Tensor

from eop_py.toolkit.neural.checkpoint import Checkpoint
from eop_py.toolkit.neural.hardware import Hardware
from eop_py.toolkit.neural.inputs import Input


class Batch(NamedTuple):
    """Inputs padded on the right, one a row. `mask` is False on the padding."""

    tokens: Tensor
    segments: Tensor
    mask: Tensor

    @classmethod
    def of(cls, inputs: Sequence[Input], checkpoint: Checkpoint, device: torch.device) -> Self:
        """Return `inputs` as tensors on `device`."""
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


class Forward(Protocol):
    """A network's forward pass."""

    @property
    def pads(self) -> bool:
        """Whether padding leaves its results as they are."""

    def __call__(self, batch: Batch) -> tuple[Tensor, ...]:
        """Return tensors that have one row for each input."""


def run_batches(
    forward: Forward,
    parts: Iterable[Sequence[Input]],
    checkpoint: Checkpoint,
    hardware: Hardware,
    advance: Callable[[int], object],
) -> list[Tensor]:
    """Return the results of `forward` for the inputs of all `parts`, in order, in float32.

    A part is asked for only when the earlier ones have been sent to the device. A GPU is not waited
    for, so it works while the caller makes the next part. `advance` is told the size of each batch.
    Raises `EopError` if the network fails.
    """
    order: list[int] = []
    results = []
    with torch.inference_mode(), hardware.working():
        for group in _groups(parts, hardware.batch_tokens, forward.pads):
            with checkpoint.reading():
                results.append(forward(Batch.of(list(group.values()), checkpoint, hardware.device)))
            order += group
            advance(len(group))
        # Results stay on the device until now, so that a GPU always has batches waiting.
        with checkpoint.reading():
            back = torch.from_numpy(np.argsort(order)).to(hardware.device)
            return [torch.cat(each)[back].float().cpu() for each in zip(*results, strict=True)]


def _groups(
    parts: Iterable[Sequence[Input]], budget: int, pads: bool
) -> Iterator[dict[int, Input]]:
    """Inputs by their number. A part's last group is seldom full, so it joins the next part."""
    numbers = count()
    waiting: list[tuple[int, Input]] = []
    for part in parts:
        inputs = waiting + [(next(numbers), given) for given in part]
        waiting = []
        for group in longest_first([given for _, given in inputs], budget, pads):
            if waiting:
                yield dict(waiting)
            waiting = [inputs[at] for at in group]
    if waiting:
        yield dict(waiting)


def longest_first(inputs: Sequence[Input], budget: int, pads: bool) -> Iterator[list[int]]:
    """The inputs' indices, in groups that hold at most `budget` tokens once padded.

    Unless `pads`, a group's inputs all have one length.
    """
    lengths = [len(given.tokens) for given in inputs]
    order = sorted(range(len(inputs)), key=lengths.__getitem__, reverse=True)
    for run in [order] if pads else (list(same) for _, same in groupby(order, lengths.__getitem__)):
        start = 0
        while start < len(run):
            size = max(1, budget // max(1, lengths[run[start]]))
            yield run[start : start + size]
            start += size
