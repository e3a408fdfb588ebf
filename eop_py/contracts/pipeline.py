"""The Pipeline contract: texts to analyses."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from eop_py.contracts.component import Component
from eop_py.contracts.options import Options
from eop_py.core.analysis import Analysis, Layer


class Pipeline(Component, ABC):
    @property
    @abstractmethod
    def provides(self) -> frozenset[Layer]: ...

    @abstractmethod
    def analyse(self, texts: Sequence[str], layers: frozenset[Layer]) -> Iterable[Analysis]:
        """One analysis a text, with at least `layers`.

        The platform de-duplicates the texts and caches analyses under `fingerprint()`.
        """

    def pinned(self) -> Options:
        """The options with every version filled in. A saved model keeps these."""
        return self.options
