"""The Reader contract: a file to rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from eop_py.contracts.component import Component
from eop_py.system.errors import EopError

Row = Mapping[str, Any] | Sequence[Any] | EopError
"""A mapping of columns, a (text, hypothesis, label) sequence, or an error about a bad row."""


class Reader(Component, ABC):
    """A reader of one file format. Subclass it, and implement `rows`.

    Yield the rows unchanged: the platform finds the columns and parses the labels. To choose a
    file's reader, the platform compares `suffixes` first, then `recognises`, then `priority`.
    """

    suffixes: ClassVar[tuple[str, ...]] = ()
    """The file suffixes that it reads, in lower case, such as ".pairs"."""
    priority: ClassVar[int] = 0
    """Breaks ties. The built-in readers are below 0, so a plugin's reader wins by default."""

    line: int | None = None
    """The line of the row being yielded. Set it, and errors about that row give the line."""
    is_header: Callable[[Sequence[str]], bool]
    """Says whether a row of cells is a header. The platform sets it."""

    @classmethod
    def recognises(cls, head: bytes) -> bool:
        """Return whether a file that starts with the bytes `head` is in this format.

        This is the only way to choose a reader for standard input, which has no suffix.
        """
        return False

    @abstractmethod
    def rows(self, path: Path) -> Iterable[Row]:
        """Yield the rows of `path`. It is a plain file, even if the input was a pipe or gzip.

        Yield an `EopError` in place of a bad row, so that a long job can skip it. Raise one if the
        rest of the file cannot be read. The platform adds the file's name and the row's number.
        """
