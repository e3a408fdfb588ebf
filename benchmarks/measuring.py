"""What the benchmarks share: timing, tables, and a running service."""

import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from eop_py import cache_folder

EOP = str(Path(sys.executable).with_name("eop"))
NO_CACHE = {"EOP_CACHE_MB": "0"}
"""The environment that turns the analysis cache off."""

# Linux counts a parent's memory in its child's peak, so commands are started by this tiny script.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str = ""
    """The last line that it printed."""


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process_cost(command: Sequence[object], env: Mapping[str, str] | None = None) -> Cost:
    """The wall time of a whole process, and the peak memory of it or of its largest child."""
    with tempfile.TemporaryFile() as output:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)],
            env=os.environ | dict(env or {}),
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stderr}")
        output.seek(0)
        last = b"".join(deque(output, maxlen=1)).decode()
    seconds, kilobytes = map(float, done.stderr.split()[-2:])
    return Cost(seconds, kilobytes / 1024, last)


def cpu_seconds(command: Sequence[object], env: Mapping[str, str] | None = None) -> float:
    """The processor time of a whole process, with its children."""
    before = os.times()
    process_cost(command, env)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def table_lines(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """As Markdown, ready for the docs."""
    for row in chain([headers, ["---"] * len(headers)], rows):
        cells = (f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in row)
        yield "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for line in table_lines(headers, rows):
        print(line, flush=True)


@contextmanager
def private_cache() -> Iterator[Path]:
    """Point EOP_CACHE at a new folder, which has the user's downloads but no cached analyses."""
    with tempfile.TemporaryDirectory() as folder:
        for entry in cache_folder().iterdir():
            if entry.is_dir() and entry.name not in ("analyses", "own-indexes"):
                Path(folder, entry.name).symlink_to(entry)
        with mock.patch.dict(os.environ, EOP_CACHE=folder):
            yield Path(folder)


@contextmanager
def served(model: Path | str) -> Iterator[tuple[subprocess.Popen[str], int]]:
    """A running `eop serve`, and its port on loopback. A string names a config."""
    flag = "--config" if isinstance(model, str) else "--model"
    command = [EOP, "serve", flag, str(model), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            serving = next(line for line in server.stderr if line.startswith("Serving on"))
            yield server, int(serving.rpartition(":")[2])
        finally:
            server.terminate()
