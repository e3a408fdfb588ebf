"""The Dataset contract: a name such as `sick:train` to pairs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from eop_py.contracts.component import Component
from eop_py.core.pairs import Pair


class Dataset(Component, ABC):
    """A named data set. Subclass it, and implement `splits` and `read`."""

    @property
    @abstractmethod
    def splits(self) -> Sequence[str]:
        """The names of its splits, such as "train" in `sick:train`."""

    @abstractmethod
    def read(self, split: str) -> Iterator[Pair]:
        """Yield the pairs of `split`, one of `splits`. Raise `EopError` if they cannot be read."""

    def read_all(self) -> Iterator[Pair]:
        """Yield every pair once. This is what the data set's name means without a split."""
        for split in self.splits:
            yield from self.read(split)
