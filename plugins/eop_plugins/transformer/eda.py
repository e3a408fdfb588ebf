"""The transformer EDA: a cross-encoder, with or without a classifier on top."""

import json
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from eop_plugins.transformer.checkpoint import Checkpoint
from eop_plugins.transformer.hardware import Hardware, at_most
from eop_plugins.transformer.network import Network
from eop_plugins.transformer.options import TransformerOptions
from eop_plugins.transformer.reading import Reading, read
from eop_plugins.transformer.windows import Cutter
from eop_py import (
    EDA,
    AnalysedPair,
    Context,
    Evidence,
    Explanation,
    Label,
    Probabilities,
    Targets,
    common_labels,
    regroup,
)
from eop_py.toolkit.arrays import Floats, require, softmax
from eop_py.toolkit.classifiers import Classifier


class Transformer(EDA):
    options: TransformerOptions

    def __init__(self, options: TransformerOptions, context: Context) -> None:
        super().__init__(options, context)
        self._revision = options.revision

    @property
    def needs_training(self) -> bool:
        return self.options.training != "none"

    def prepare(self) -> None:
        outputs = self._outputs
        if not self.needs_training:
            self.labels = common_labels(outputs)

    def precompute(self, pairs: Sequence[AnalysedPair]) -> None:
        self._readings(pairs)

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        self._classifier = Classifier.fit(
            self.options.classifier, self._features(pairs), targets, self.labels, self.context
        )

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        features = self._features(pairs)
        if self.needs_training:
            return self._classifier.probabilities(features)
        return regroup(softmax(features), self._outputs, self.labels)

    def explain(self, pair: AnalysedPair) -> Explanation:
        reading = self._readings([pair])[0]
        claim, passage = reading.deciding(self._outputs)
        place = reading.passages[passage]
        found = Evidence(
            pair.text[slice(*place)], None, "passage", None, (place,), (reading.claims[claim],)
        )
        return Explanation("The deciding passage.", (found,))

    def save(self, folder: Path) -> None:
        record = {"commit": self._checkpoint.commit}
        if self.needs_training:
            self._classifier.save(folder)
            record["width"] = self._classifier.width
        (folder / "transformer.json").write_text(json.dumps(record), encoding="utf-8")

    def load(self, folder: Path) -> None:
        record = json.loads((folder / "transformer.json").read_bytes())
        if isinstance(self.options.checkpoint, str):
            require(re.fullmatch("[0-9a-f]{40}", record["commit"]), "it names no commit")
            self._revision = record["commit"]
        if self.needs_training:
            self._classifier = Classifier.load(self.options.classifier, folder, record["width"])

    def _features(self, pairs: Sequence[AnalysedPair]) -> Floats:
        head = self.options.training == "head"
        rows = [
            (reading.states if head else reading.logits)[reading.deciding(self._outputs)]
            for reading in self._readings(pairs)
        ]
        return np.array(rows, dtype=float)

    def _readings(self, pairs: Sequence[AnalysedPair]) -> list[Reading]:
        key = ("transformer", self._checkpoint.folder, self.options.window, self._hardware)
        with at_most(self.context.workers.jobs):
            return self.context.with_knowledge(()).cached(
                key, pairs, lambda missing: read(missing, self._cutter, self._network)
            )

    @cached_property
    def _checkpoint(self) -> Checkpoint:
        return Checkpoint.find(self.options.checkpoint, self._revision)

    @cached_property
    def _outputs(self) -> tuple[Label, ...]:
        return self._checkpoint.labels(self.options.labels)

    @cached_property
    def _hardware(self) -> Hardware:
        return Hardware.choose(self.options.device, self.options.precision)

    @cached_property
    def _cutter(self) -> Cutter:
        limit = self._checkpoint.config.get("max_position_embeddings", 512) - 2
        return Cutter(self._checkpoint.tokenizer(), limit, self.options.window)

    @cached_property
    def _network(self) -> Network:
        return Network(self._checkpoint, self._checkpoint.weights(), self._hardware)
