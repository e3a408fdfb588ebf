"""The accuracy figures of the docs. `python benchmarks/figures.py` measures them.

A figure is a function in this package that yields a table's rows, the header first. Its numbers
stand only in the docs, in the table under the line `<!-- figure: its-name -->`.
"""

import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import table_lines

DOCS = Path(__file__).parents[2] / "docs"
MARKED_TABLE = re.compile(r"<!-- figure: (?P<name>\S+) -->\n+(?P<table>(?:\|.*\n)*)")


@dataclass(frozen=True)
class Figure:
    function: Callable[[], Any]
    minutes: int
    """About how long one core takes."""
    file: str | None = None
    """For a plot, its file in the docs. The function then returns that file's text."""
    docs: Path = DOCS

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    def measure(self) -> str:
        if self.file:
            return self.function()
        headers, *rows = self.function()
        return "".join(f"{line}\n" for line in table_lines(headers, rows))

    def page(self) -> Path:
        return self.docs / self.file if self.file else self._place()[0]

    def documented(self) -> str:
        return self.page().read_text(encoding="utf-8") if self.file else self._place()[1]["table"]

    def write(self, measured: str) -> None:
        if not self.file:
            _, found = self._place()
            before, after = found.string[: found.start("table")], found.string[found.end() :]
            parts = (before.rstrip("\n"), measured.rstrip("\n"), after.strip("\n"))
            measured = "\n\n".join(filter(None, parts)) + "\n"
        self.page().write_text(measured, encoding="utf-8")

    def _place(self) -> tuple[Path, re.Match[str]]:
        for page in self.docs.glob("*.md"):
            for found in MARKED_TABLE.finditer(page.read_text(encoding="utf-8")):
                if found["name"] == self.name:
                    return page, found
        raise LookupError(f"No page in {self.docs} has the line <!-- figure: {self.name} -->")


_FIGURES: dict[str, Figure] = {}


def figure(minutes: int, file: str | None = None):
    """Registers a function as the figure of its name, with dashes for underscores."""

    def register(function):
        entry = Figure(function, minutes, file)
        _FIGURES[entry.name] = entry
        return function

    return register


def all_figures() -> dict[str, Figure]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return dict(sorted(_FIGURES.items()))
