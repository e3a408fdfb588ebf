"""Chooses where a network runs, and in what precision."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

import torch

from eop_plugins.edas.transformer.options import TransformerOptions
from eop_py import EopError


class Hardware(NamedTuple):
    device: torch.device
    dtype: torch.dtype
    jobs: int

    @classmethod
    def choose(cls, options: TransformerOptions, jobs: int) -> Self:
        present = ["cpu"]
        if torch.cuda.is_available():
            present = ["cuda", *(f"cuda:{n}" for n in range(torch.cuda.device_count())), "cpu"]
        elif torch.backends.mps.is_available():
            present = ["mps", "cpu"]
        if options.device not in ("auto", *present):
            raise EopError(
                f"There is no device '{options.device}' here. Choose from: {', '.join(present)}."
            )
        device = torch.device(present[0] if options.device == "auto" else options.device)
        precision = options.precision
        if precision == "auto":
            precision = "bfloat16" if _computes_in_bfloat16(device) else "float32"
        return cls(device, getattr(torch, precision), jobs)

    @property
    def batch_tokens(self) -> int:
        """A CPU is fastest on batches that stay in its cache."""
        return 1024 if self.device.type == "cpu" else 8192

    @contextmanager
    def working(self) -> Iterator[None]:
        """Holds PyTorch to the run's number of jobs."""
        usual = torch.get_num_threads()
        torch.set_num_threads(min(usual, self.jobs))
        try:
            yield
        finally:
            torch.set_num_threads(usual)


def _computes_in_bfloat16(device: torch.device) -> bool:
    """Other hardware emulates it, which is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
