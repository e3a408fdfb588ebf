"""The transformer EDA: a cross-encoder, as it is or trained further."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from eop_plugins.edas.transformer.encoder import Encoder
from eop_plugins.edas.transformer.explanation import explain
from eop_plugins.edas.transformer.heads import Calibrated, Fitted, counts_as, grouped
from eop_plugins.edas.transformer.options import TransformerOptions
from eop_plugins.edas.transformer.reading import Reading, worst
from eop_py import (
    EDA,
    AnalysedPair,
    Decision,
    Explanation,
    Label,
    Probabilities,
    Targets,
    common_labels,
)
from eop_py.toolkit.arrays import require
from eop_py.toolkit.folds import held_out_folds
from eop_py.toolkit.neural import require_libraries
from eop_py.toolkit.neural.checkpoint import Checkpoint

require_libraries()

_RECORD = "checkpoint.json"
_TUNED = "tuned.safetensors"


class Transformer(EDA):
    options: TransformerOptions
    multicore = True

    _labels = EDA.labels
    _head: Fitted | Calibrated | None = None

    @property
    def needs_training(self) -> bool:
        return self.options.training != "none"

    @property
    def labels(self) -> tuple[Label, ...]:
        return self._labels if self.needs_training else self._own_labels

    @labels.setter
    def labels(self, labels: tuple[Label, ...]) -> None:
        self._labels = labels

    def prepare(self) -> None:
        _ = self._encoder.outputs
        if self.options.device != "auto":
            _ = self._encoder.hardware

    def fingerprint(self) -> str:
        described = repr((super().fingerprint(), self._encoder.checkpoint.commit))
        return hashlib.sha256(described.encode()).hexdigest()

    def precompute(self, pairs: Sequence[AnalysedPair]) -> None:
        if self.options.training != "full":
            self._encoder.readings(pairs)

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        if self.options.training == "full":
            self._fine_tune(pairs, targets)
        elif self.needs_training:
            readings = self._encoder.deciding(pairs)
            self._head = Fitted.fit(self.options, readings, targets, self.labels, self.context)

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        return self._judge(self._encoder.deciding(pairs))

    def explain(self, pair: AnalysedPair) -> Explanation:
        (readings,) = self._encoder.readings([pair])
        verdicts = [Decision.from_row("", self.labels, list(row)) for row in self._judge(readings)]
        deciding = worst(readings, self._encoder.outputs)
        language = self.context.language
        return explain(pair, readings, deciding, verdicts, self.predict, self.labels, language)

    def save(self, folder: Path) -> None:
        record = {"commit": self._encoder.checkpoint.commit}
        (folder / _RECORD).write_text(json.dumps(record), encoding="utf-8")
        if self._head:
            self._head.save(folder)
        if self._encoder.tuned:
            from safetensors.torch import save

            (folder / _TUNED).write_bytes(save(self._encoder.tuned))

    def load(self, folder: Path) -> None:
        commit = json.loads((folder / _RECORD).read_bytes())["commit"]
        if isinstance(self.options.checkpoint, str):
            require(re.fullmatch("[0-9a-f]{40}", commit), "it names no commit of its checkpoint")
        checkpoint = Checkpoint.find(self.options.checkpoint, commit)
        full = self.options.training == "full"
        tuned = checkpoint.weights(folder / _TUNED) if full else None
        self._encoder = Encoder(checkpoint, self.options, self.context, tuned)
        if full:
            self._head = Calibrated.load(counts_as(self._encoder.outputs, self.labels), folder)
        elif self.needs_training:
            self._head = Fitted.load(self.options, folder)

    def _fine_tune(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        """Tunes on nine tenths of the pairs. The rest calibrate away its overconfidence."""
        table = counts_as(self._encoder.outputs, self.labels)
        nothing_held = (np.arange(len(pairs)), targets[:0])
        kept, held = next(iter(held_out_folds(targets, 10, self.context.seed)), nothing_held)
        untuned = replace(self._encoder, tuned=None)
        self._encoder = untuned.fine_tuned([pairs[at] for at in kept], table[targets[kept]])
        readings = self._encoder.deciding([pairs[at] for at in held])
        self._head = Calibrated.fit(table, readings, targets[held])

    def _judge(self, readings: Sequence[Reading]) -> Probabilities:
        if self._head:
            return self._head.probabilities(readings)
        return grouped(readings, counts_as(self._encoder.outputs, self.labels))

    @cached_property
    def _own_labels(self) -> tuple[Label, ...]:
        return common_labels(self._encoder.outputs)

    @cached_property
    def _encoder(self) -> Encoder:
        checkpoint = Checkpoint.find(self.options.checkpoint, self.options.revision)
        return Encoder(checkpoint, self.options, self.context)
