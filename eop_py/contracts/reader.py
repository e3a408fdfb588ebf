"""The Reader contract: a file to rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from eop_py.contracts.component import Component
from eop_py.system.errors import EopError

Row = Mapping[str, Any] | Sequence[Any] | EopError
"""Values by column name, or (text, hypothesis, label) in order, or what is wrong with the row."""


class Reader(Component, ABC):
    """Yield the rows as they are: the platform finds the columns and parses the labels.

    Of the installed readers, a file goes to one that lists its suffix, then to one that
    recognises its content, then to the one of highest priority.
    """

    suffixes: ClassVar[tuple[str, ...]] = ()
    """The file name endings that it claims, in lower case, such as ".pairs"."""
    priority: ClassVar[int] = 0
    """The built-in readers have less than 0, so a reader of one dialect comes before them."""

    line: int | None = None
    """Set this before yielding a row, and a message about that row names the line."""
    is_header: Callable[[Sequence[str]], bool]
    """Set by the platform: whether some cells name the columns of pairs."""

    @classmethod
    def recognises(cls, head: bytes) -> bool:
        """Whether a file that starts so is in this format. Standard input has no suffix."""
        return False

    @abstractmethod
    def rows(self, path: Path) -> Iterable[Row]:
        """The rows of a plain file: a pipe or a gzip file has been copied out to one.

        Yield an EopError in place of a bad row, so that a long job can go on past it. Raise
        one if the rest of the file cannot be read. The platform adds the file and the row.
        """
