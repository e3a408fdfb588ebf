"""Writes pairs and predictions to files."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from eop_py.decision import Decision


@contextmanager
def prediction_writer(path: Path, *, append: bool = False) -> Iterator[Callable[[Decision], None]]:
    """Yields a function that writes one decision, in the format that the suffix names."""
    with path.open("a" if append else "w", encoding="utf-8") as file:
        yield lambda decision: print(json.dumps(decision.to_dict(), ensure_ascii=False), file=file)
