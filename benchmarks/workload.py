"""What the service and scaling benchmarks share: a model, endless new pairs, and memory."""

import argparse
import string
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path

import psutil

import eop_py


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--model", type=Path, help="by default adarte_sick.yaml is trained first")
    return parser


def adarte_model(given: Path | None, folder: Path) -> Path:
    if not given:
        training = [*eop_py.read_pairs("sick:train"), *eop_py.read_pairs("sick:trial")]
        eop_py.Recognizer.from_config("adarte_sick.yaml").fit(training).save(folder / "model")
    return given or folder / "model"


def distinct_pairs() -> Iterator[eop_py.Pair]:
    """SICK's test pairs, each with a name never seen before, so that no cache can help."""
    for number, pair in zip(count(), cycle(eop_py.read_pairs("sick:test"))):
        name = "".join(string.ascii_lowercase[number // 26**place % 26] for place in range(6))
        text, hypothesis = (f"{side} near {name.title()}" for side in (pair.text, pair.hypothesis))
        yield eop_py.Pair(text, hypothesis, id=str(number))


def megabytes(process: psutil.Process) -> float:
    """The resident memory of a process and its children."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children()):
            total += member.memory_info().rss
    return total / 2**20
