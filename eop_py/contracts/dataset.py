"""The Dataset contract: a name such as `sick:train` to pairs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from eop_py.contracts.component import Component
from eop_py.core.pairs import Pair


class Dataset(Component, ABC):
    @property
    @abstractmethod
    def splits(self) -> Sequence[str]:
        """The names that may follow the colon."""

    @abstractmethod
    def read(self, split: str) -> Iterator[Pair]: ...

    def read_all(self) -> Iterator[Pair]:
        """What the name means without a split: every pair, once."""
        for split in self.splits:
            yield from self.read(split)
