"""Runs a checkpoint over many inputs, by the fastest forward pass that suits it."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from eop_plugins.edas.transformer import deberta
from eop_plugins.edas.transformer.outputs import output_names
from eop_py import EopError, batches
from eop_py.toolkit.arrays import softmax
from eop_py.toolkit.neural.batching import run_batches
from eop_py.toolkit.neural.checkpoint import Checkpoint, Weights
from eop_py.toolkit.neural.hardware import Hardware
from eop_py.toolkit.neural.inputs import Input

if TYPE_CHECKING:
    from eop_plugins.edas.transformer.any_model import AnyModel
    from eop_plugins.edas.transformer.int8.forward import Int8Deberta

Advance = Callable[[int], object]

_INT8_BATCH_TOKENS = 512
_CLOSE_LOG_ODDS = 0.3
"""A closer decision is recomputed in float32. On training data, int8 seldom moved one further."""


class Outputs(NamedTuple):
    logits: NDArray[np.float32]
    states: NDArray[np.float32]


class Network:
    def __init__(self, checkpoint: Checkpoint, weights: Weights, hardware: Hardware) -> None:
        self.checkpoint = checkpoint
        self.hardware = hardware
        self._weights = weights
        self._int8: Int8Deberta | None = None
        if hardware.int8:
            with checkpoint.reading(), hardware.working():
                self._int8 = _in_int8(checkpoint, weights)

    def run(self, parts: Iterable[Sequence[Input]], advance: Advance) -> Outputs:
        """A row for each input of each part. `advance` is told how many inputs each batch had."""
        with torch.inference_mode():
            if self._int8 is None:
                with self.hardware.working():
                    forward = self._floats
                results = run_batches(forward, parts, self.checkpoint, self.hardware, advance)
                return self._checked(*results)
            inputs = [given for part in parts for given in part]
            logits, states = self._run_int8(self._int8, inputs, advance, exact=False)
            if len(close := np.flatnonzero(_is_close(logits))):
                again = [inputs[at] for at in close.tolist()]
                logits[close], states[close] = self._run_int8(
                    self._int8, again, lambda _: advance(0), exact=True
                )
            return Outputs(logits, states)

    @cached_property
    def _floats(self) -> "deberta.Deberta | AnyModel":
        with self.checkpoint.reading():
            if deberta.covers(self.checkpoint.config, self._weights):
                return deberta.Deberta(self.checkpoint.config, self._weights, self.hardware)
            from eop_plugins.edas.transformer.any_model import AnyModel

            return AnyModel(self.checkpoint, self._weights, self.hardware)

    def _run_int8(
        self, forward: "Int8Deberta", inputs: Sequence[Input], advance: Advance, exact: bool
    ) -> Outputs:
        """Runs whole batches on a pool of threads, with PyTorch's own threads turned off."""
        tokens, threads = [given.tokens for given in inputs], self.hardware.threads()
        budget = min(_INT8_BATCH_TOKENS, sum(map(len, tokens)) // threads)
        results = []
        with self.hardware._replace(jobs=1).working(), ThreadPoolExecutor(threads) as pool:
            with self.checkpoint.reading():
                positions = forward.prepare(max(map(len, tokens)))
            read = partial(self._read_int8, forward, positions, exact)
            for result in pool.map(read, batches(tokens, budget, len)):
                results.append(result)
                advance(len(result[0]))
            return self._checked(*(torch.cat(part) for part in zip(*results, strict=True)))

    def _read_int8(
        self,
        forward: "Int8Deberta",
        positions: NDArray[np.float32],
        exact: bool,
        tokens: list[list[int]],
    ) -> tuple[torch.Tensor, torch.Tensor]:
        with self.checkpoint.reading():
            states = torch.from_numpy(forward(tokens, positions, exact))
            return deberta.logits(self._weights, states), states

    def _checked(self, logits: torch.Tensor, states: torch.Tensor) -> Outputs:
        expected = len(output_names(self.checkpoint))
        if logits.shape[1] != expected or not logits.isfinite().all():
            raise EopError(
                f"The checkpoint {self.checkpoint.name} is damaged: it must give {expected} "
                f"finite scores, one for each of its labels."
            )
        return Outputs(with_opposite(logits).numpy(), states.numpy())


def with_opposite(logits: torch.Tensor) -> torch.Tensor:
    """A single logit gets a zero beside it, so that the softmax of the two is its sigmoid."""
    return torch.nn.functional.pad(logits, (0, 1)) if logits.shape[1] == 1 else logits


def _in_int8(checkpoint: Checkpoint, weights: Weights) -> "Int8Deberta | None":
    if not deberta.covers(checkpoint.config, weights):
        return None
    from eop_plugins.edas.transformer.int8 import forward

    covered = forward.covers(checkpoint.config)
    return forward.Int8Deberta(checkpoint.config, weights) if covered else None


def _is_close(logits: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Whether rounding may have chosen the likeliest output, or put it over or under a half."""
    *_, second, first = np.sort(softmax(logits.astype(float))).T
    ratio = np.exp(_CLOSE_LOG_ODDS)
    return np.asarray((first < ratio * second) | (abs(first - 0.5) < ratio / (1 + ratio) - 0.5))
