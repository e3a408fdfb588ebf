"""What the benchmarks share. Every figure is a ratio of two times from one run."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from eop_py import cache_folder

EOP = str(Path(sys.executable).with_name("eop"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process_cost(command: Sequence[object], env: Mapping[str, str] | None = None) -> Cost:
    """The wall time and peak memory of a whole process."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            [str(word) for word in command],
            env=os.environ | dict(env or {}),
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{command} failed:\n{errors.read().decode()}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def print_table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    for row in (headers, ["---"] * len(headers), *rows):
        cells = (f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


@contextmanager
def private_cache() -> Iterator[Path]:
    """Points EOP_CACHE at the same downloads, with no analyses."""
    with tempfile.TemporaryDirectory() as folder:
        for entry in cache_folder().iterdir():
            if entry.is_dir() and entry.name != "analyses":
                Path(folder, entry.name).symlink_to(entry)
        with mock.patch.dict(os.environ, EOP_CACHE=folder):
            yield Path(folder)
