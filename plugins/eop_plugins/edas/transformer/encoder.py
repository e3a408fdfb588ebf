"""Runs a checkpoint on pairs. PyTorch and the weights are loaded only when a pair needs them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.transformer.options import TransformerOptions
from eop_plugins.edas.transformer.outputs import output_labels
from eop_plugins.edas.transformer.passages import Chunker
from eop_plugins.edas.transformer.reading import Reading, read, worst
from eop_py import AnalysedPair, Context, Label
from eop_py.toolkit.neural.checkpoint import Checkpoint, Weights
from eop_py.toolkit.neural.inputs import Input

if TYPE_CHECKING:
    from eop_plugins.edas.transformer.network import Network
    from eop_py.toolkit.neural.hardware import Hardware

# EDAs that name one checkpoint, as an ensemble's members or a run's folds do, share one copy.
_CHUNKERS: WeakValueDictionary[Hashable, Chunker] = WeakValueDictionary()
_NETWORKS: WeakValueDictionary[Hashable, "Network"] = WeakValueDictionary()


@dataclass(frozen=True)
class Encoder:
    checkpoint: Checkpoint
    options: TransformerOptions
    context: Context
    tuned: Weights | None = None
    """Fine-tuned weights, which replace the checkpoint's own."""
    _instance: UUID = field(default_factory=uuid4, init=False)

    @cached_property
    def outputs(self) -> tuple[Label, ...]:
        return output_labels(self.checkpoint, self.options.labels)

    @cached_property
    def hardware(self) -> "Hardware":
        from eop_py.toolkit.neural.hardware import Hardware

        return Hardware.choose(
            self.options.device, self.options.precision, self.context.workers.jobs
        )

    def readings(self, pairs: Sequence[AnalysedPair]) -> list[list[Reading]]:
        """For each pair, a reading for each claim of its hypothesis."""
        key = (self._weights_key, self._chunker_key, self.options.precision)
        # Knowledge plays no part, so runs that differ only in it share their readings.
        return self.context.with_knowledge(()).cached(key, pairs, self._read)

    def deciding(self, pairs: Sequence[AnalysedPair]) -> list[Reading]:
        return [readings[worst(readings, self.outputs)] for readings in self.readings(pairs)]

    def fine_tuned(self, pairs: Sequence[AnalysedPair], right: NDArray[np.bool_]) -> Self:
        """`right` marks, for each pair, the outputs that count as its label."""
        from eop_plugins.edas.transformer.tuning import fine_tune

        inputs = self._training_inputs(pairs)
        seed = self.context.seed
        with self.hardware.working():
            tuned = fine_tune(self.checkpoint, inputs, right, self.options, self.hardware, seed)
        return replace(self, tuned=tuned)

    def _training_inputs(self, pairs: Sequence[AnalysedPair]) -> list[Input]:
        """One input for each pair. Of several claims, the least entailed before tuning is used."""
        questions = self._chunker.questions(pairs)
        several = [at for at, asked in enumerate(questions) if len(asked) > 1]
        readings = zip(several, self.readings([pairs[at] for at in several]), strict=True)
        chosen = {at: worst(each, self.outputs) for at, each in readings}
        return [self._chunker.join(*asked[chosen.get(at, 0)]) for at, asked in enumerate(questions)]

    def _read(self, pairs: Sequence[AnalysedPair]) -> list[list[Reading]]:
        return read(pairs, self._chunker, self._network)

    @cached_property
    def _chunker(self) -> Chunker:
        checkpoint, key = self.checkpoint, self._chunker_key
        with checkpoint.reading():
            chunker = _CHUNKERS.get(key) or Chunker(
                checkpoint.tokenizer(), checkpoint.limit, *key[1:]
            )
        return _CHUNKERS.setdefault(key, chunker)

    @property
    def _chunker_key(self) -> tuple[Hashable, int, str | None, str]:
        options = self.options
        return self.checkpoint.stamp, options.window, options.template, self.context.language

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
