"""The Reader contract: a file to rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from eop_py.contracts.component import Component


class Reader(Component, ABC):
    @abstractmethod
    def accepts(self, path: Path) -> bool: ...

    @abstractmethod
    def rows(self, path: Path) -> Iterator[Mapping[str, Any]]: ...
