"""Anything that is read from a row and has an id, such as a pair or a case."""

from typing import Protocol


class Item(Protocol):
    @property
    def id(self) -> str | None: ...
