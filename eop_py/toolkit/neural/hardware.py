"""Chooses where a network runs, and in what precision."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

import torch

from eop_py.system.errors import EopError

_FIRST_PROCESS = os.getpid()
# Read once, since another thread may be inside `working` when it is next needed.
_MOST_THREADS = torch.get_num_threads()

_CPU_BATCH_TOKENS = 1024
"""A CPU is fastest on batches that stay in its cache."""
_BYTES_A_TOKEN = 2 * 2**20
"""Far more than a forward pass needs, since the weights and any gradients need room too."""
_MOST_BATCH_TOKENS = 8192
"""On an H100, batches of twice this size were slower."""


class Hardware(NamedTuple):
    """A device, a precision, and the number of cores that may be used."""

    device: torch.device
    dtype: torch.dtype
    jobs: int
    int8: bool = False
    """Whether a network that has an 8-bit forward pass is to use it."""

    @classmethod
    def choose(cls, wanted: str, precision: str, jobs: int) -> Self:
        """Return the hardware for the device `wanted` and for `precision`. Either may be `auto`.

        Raises `EopError` if there is no such device.
        """
        present = ["cpu"]
        if torch.cuda.is_available():
            present = ["cuda", *(f"cuda:{n}" for n in range(torch.cuda.device_count())), "cpu"]
        elif torch.backends.mps.is_available():
            present = ["mps", "cpu"]
        if wanted not in ("auto", *present):
            raise EopError(
                f"There is no device '{wanted}' here. Choose from: {', '.join(present)}."
            )
        device = torch.device(present[0] if wanted == "auto" else wanted)
        if precision != "auto":
            return cls(device, getattr(torch, precision), jobs)
        # Hardware that only emulates bfloat16 is slower in it than in float32.
        if device.type == "cpu":
            from eop_py.toolkit.neural.processor import FEATURES

            bfloat16 = "avx512bf16" in FEATURES
            # PyTorch's bfloat16 uses Intel's matrix unit, AMX, and our 8-bit products do not.
            int8 = {"avx2", "fma"} <= FEATURES and "amx-bf16" not in FEATURES
        else:
            bfloat16 = device.type == "cuda" and torch.cuda.get_device_capability(device)[0] >= 8
            int8 = False
        return cls(device, torch.bfloat16 if bfloat16 else torch.float32, jobs, int8)

    @property
    def batch_tokens(self) -> int:
        """The most tokens in a batch, padding included. On a GPU it follows from the memory."""
        if self.device.type == "cpu":
            return _CPU_BATCH_TOKENS
        if self.device.type == "cuda":
            memory = torch.cuda.get_device_properties(self.device).total_memory
        else:
            memory = torch.mps.recommended_max_memory()
        return int(min(memory // _BYTES_A_TOKEN, _MOST_BATCH_TOKENS))

    def threads(self) -> int:
        """Return how many threads may compute at once."""
        # A fork does not copy PyTorch's threads, and it would wait for them for ever.
        return min(_MOST_THREADS, self.jobs) if os.getpid() == _FIRST_PROCESS else 1

    @contextmanager
    def working(self) -> Iterator[None]:
        """Limit PyTorch's threads to the run's number of jobs."""
        usual = torch.get_num_threads()
        torch.set_num_threads(self.threads())
        try:
            yield
        finally:
            torch.set_num_threads(usual)
