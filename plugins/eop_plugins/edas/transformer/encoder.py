"""A checkpoint at work. PyTorch is imported, and the weights are read, when a pair needs them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.transformer.checkpoint import Checkpoint, Weights
from eop_plugins.edas.transformer.options import TransformerOptions
from eop_plugins.edas.transformer.reading import Reading, Window, read
from eop_plugins.edas.transformer.windows import Cutter, Input
from eop_py import AnalysedPair, Context, Label

if TYPE_CHECKING:
    from eop_plugins.edas.transformer.hardware import Hardware
    from eop_plugins.edas.transformer.network import Network

# EDAs that name one checkpoint, as an ensemble's members or a run's folds do, share one copy.
_CUTTERS: WeakValueDictionary[Hashable, Cutter] = WeakValueDictionary()
_NETWORKS: WeakValueDictionary[Hashable, "Network"] = WeakValueDictionary()


@dataclass(frozen=True)
class Encoder:
    checkpoint: Checkpoint
    options: TransformerOptions
    context: Context
    tuned: Weights | None = None
    """In place of the checkpoint's own weights."""
    _instance: UUID = field(default_factory=uuid4, init=False)

    @cached_property
    def outputs(self) -> tuple[Label, ...]:
        return self.checkpoint.labels(self.options.labels)

    @cached_property
    def hardware(self) -> "Hardware":
        from eop_plugins.edas.transformer.hardware import Hardware

        return Hardware.choose(self.options, self.context.workers.jobs)

    def readings(self, pairs: Sequence[AnalysedPair]) -> list[Reading]:
        key = (self._weights_key, self.outputs, self.options.window, self.options.precision)
        # Knowledge plays no part, so runs that differ only in it share their readings.
        return self.context.with_knowledge(()).cached(key, pairs, self._read)

    def deciding(self, pairs: Sequence[AnalysedPair]) -> list[Window]:
        return [reading.deciding() for reading in self.readings(pairs)]

    def fine_tuned(self, pairs: Sequence[AnalysedPair], right: NDArray[np.bool_]) -> Self:
        """`right` marks, for each pair, the outputs that count as its label."""
        from eop_plugins.edas.transformer.tuning import fine_tune

        inputs = self._training_inputs(pairs)
        seed = self.context.seed
        tuned = fine_tune(self.checkpoint, inputs, right, self.options, self.hardware, seed)
        return replace(self, tuned=tuned)

    def _training_inputs(self, pairs: Sequence[AnalysedPair]) -> list[Input]:
        """A long pair is learnt from the window that the untuned network finds deciding."""
        cuts = self._cutter.cut(pairs)
        chosen = [(cut.passages[0], cut.claims[0]) for cut in cuts]
        long = [at for at, cut in enumerate(cuts) if cut.size() > 1]
        for at, window in zip(long, self.deciding([pairs[at] for at in long]), strict=True):
            chosen[at] = (
                next(part for part in cuts[at].passages if part.place == window.passage),
                next(part for part in cuts[at].claims if part.place == window.claim),
            )
        return [self._cutter.join(passage, claim) for passage, claim in chosen]

    def _read(self, pairs: Sequence[AnalysedPair]) -> list[Reading]:
        return read(self._cutter.cut(pairs), self._cutter, self._network, self.outputs)

    @cached_property
    def _cutter(self) -> Cutter:
        checkpoint, window = self.checkpoint, self.options.window
        key = (checkpoint.stamp, window)
        with checkpoint.reading():
            cutter = _CUTTERS.get(key) or Cutter(checkpoint.tokenizer(), checkpoint.limit, window)
        return _CUTTERS.setdefault(key, cutter)

    @cached_property
    def _network(self) -> "Network":
        from eop_plugins.edas.transformer.network import Network

        key = (self._weights_key, self.hardware)
        network = _NETWORKS.get(key) or Network(
            self.checkpoint, self.tuned or self.checkpoint.weights(), self.hardware
        )
        return _NETWORKS.setdefault(key, network)

    @property
    def _weights_key(self) -> Hashable:
        return self._instance if self.tuned else self.checkpoint.stamp
