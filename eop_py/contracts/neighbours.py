"""The Neighbours contract: which of many texts are most like a query."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from eop_py.contracts.component import Component
from eop_py.contracts.options import Options


class TextIndex(ABC):
    """Texts that are ready to be compared with queries. `Neighbours.index` makes one."""

    @abstractmethod
    def __len__(self) -> int:
        """Return the number of indexed texts."""

    @abstractmethod
    def similarities(self, queries: Sequence[str]) -> NDArray[np.float32]:
        """Return a row for each query and a column for each indexed text, from -1 to 1.

        A row depends only on its query and on the indexed texts, never on the other queries.
        """


class Neighbours(Component, ABC):
    """A cheap measure of how alike texts are. Subclass it, and implement `index`."""

    @abstractmethod
    def index(self, texts: Sequence[str]) -> TextIndex:
        """Return an index of `texts`, which may repeat. Do the work for each text here, once."""

    def pinned(self) -> Options:
        """Return the options with every version filled in. A saved model keeps these."""
        return self.options
