"""The Pipeline contract: texts to analyses."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from eop_py.contracts.component import Component
from eop_py.contracts.options import Options
from eop_py.core.analysis import Analysis, Layer


class Pipeline(Component, ABC):
    """A linguistic pipeline. Subclass it, and implement `provides` and `analyse`."""

    @property
    @abstractmethod
    def provides(self) -> frozenset[Layer]:
        """The layers of analysis that it can produce."""

    @abstractmethod
    def analyse(self, texts: Sequence[str], layers: frozenset[Layer]) -> Iterable[Analysis]:
        """Return one analysis for each text, with at least `layers`.

        The platform de-duplicates the texts and caches analyses under `fingerprint()`.
        """

    def pinned(self) -> Options:
        """Return the options with every version filled in. A saved model keeps these."""
        return self.options
