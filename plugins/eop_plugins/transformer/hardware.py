"""Chooses where a network runs, and in what precision."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

import torch

from eop_plugins.transformer.options import Precision
from eop_py import EopError


class Hardware(NamedTuple):
    device: torch.device
    dtype: torch.dtype

    @classmethod
    def choose(cls, device: str, precision: Precision) -> Self:
        gpus = [f"cuda:{number}" for number in range(torch.cuda.device_count())]
        present = ["cuda", *gpus] if gpus and torch.cuda.is_available() else []
        present += ["mps", "cpu"] if torch.backends.mps.is_available() else ["cpu"]
        if device not in ("auto", *present):
            raise EopError(
                f"There is no device '{device}' here. Choose from: {', '.join(present)}."
            )
        chosen = torch.device(present[0] if device == "auto" else device)
        if precision == "auto":
            precision = "bfloat16" if _computes_in_bfloat16(chosen) else "float32"
        return cls(chosen, getattr(torch, precision))


def _computes_in_bfloat16(device: torch.device) -> bool:
    """Other hardware emulates it, which is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


@contextmanager
def at_most(threads: int) -> Iterator[None]:
    """Holds PyTorch to the run's number of jobs."""
    usual = torch.get_num_threads()
    torch.set_num_threads(min(usual, threads))
    try:
        yield
    finally:
        torch.set_num_threads(usual)
