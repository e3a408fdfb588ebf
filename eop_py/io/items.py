"""What reading and resuming need to know of a pair, or of anything else that a row holds."""

from typing import Protocol


class Item(Protocol):
    @property
    def id(self) -> str | None: ...
