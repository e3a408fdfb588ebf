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
from eop_plugins.edas.transformer.inputs import Input
from eop_plugins.edas.transformer.options import TransformerOptions
from eop_plugins.edas.transformer.reading import Window, WindowScores, read
from eop_plugins.edas.transformer.windows import Chunker
from eop_py import AnalysedPair, Context, Label

if TYPE_CHECKING:
    from eop_plugins.edas.transformer.hardware import Hardware
    from eop_plugins.edas.transformer.network import Network

# EDAs that name one checkpoint, as an ensemble's members or a run's folds do, share one copy.
_CHUNKERS: WeakValueDictionary[Hashable, Chunker] = WeakValueDictionary()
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

    def window_scores(self, pairs: Sequence[AnalysedPair]) -> list[WindowScores]:
        options = self.options
        key = (self._weights_key, self.outputs, options.window, options.template, options.precision)
        # Knowledge plays no part, so runs that differ only in it share their readings.
        return self.context.with_knowledge(()).cached(key, pairs, self._read)

    def deciding(self, pairs: Sequence[AnalysedPair]) -> list[Window]:
        return [reading.deciding() for reading in self.window_scores(pairs)]

    def fine_tuned(self, pairs: Sequence[AnalysedPair], right: NDArray[np.bool_]) -> Self:
        """`right` marks, for each pair, the outputs that count as its label."""
        from eop_plugins.edas.transformer.tuning import fine_tune

        inputs = self._training_inputs(pairs)
        seed = self.context.seed
        with self.hardware.working():
            tuned = fine_tune(self.checkpoint, inputs, right, self.options, self.hardware, seed)
        return replace(self, tuned=tuned)

    def _training_inputs(self, pairs: Sequence[AnalysedPair]) -> list[Input]:
        """A long pair is learnt from the window that the untuned network finds deciding."""
        chunked = self._chunker.chunks(pairs)
        chosen = [(chunks.passages[0], chunks.claims[0]) for chunks in chunked]
        long = [at for at, chunks in enumerate(chunked) if chunks.size() > 1]
        for at, window in zip(long, self.deciding([pairs[at] for at in long]), strict=True):
            chosen[at] = (
                next(part for part in chunked[at].passages if part.place == window.passage),
                next(part for part in chunked[at].claims if part.place == window.claim),
            )
        return [self._chunker.join(passage, claim) for passage, claim in chosen]

    def _read(self, pairs: Sequence[AnalysedPair]) -> list[WindowScores]:
        return read(self._chunker.chunks(pairs), self._chunker, self._network, self.outputs)

    @cached_property
    def _chunker(self) -> Chunker:
        checkpoint, window, template = self.checkpoint, self.options.window, self.options.template
        key = (checkpoint.stamp, window, template)
        with checkpoint.reading():
            chunker = _CHUNKERS.get(key) or Chunker(
                checkpoint.tokenizer(), checkpoint.limit, window, template
            )
        return _CHUNKERS.setdefault(key, chunker)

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
