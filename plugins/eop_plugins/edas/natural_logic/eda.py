"""The natural logic EDA: it answers where it has a proof, and otherwise abstains."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from eop_plugins.edas.natural_logic.explanation import explanation
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.probabilities import probability
from eop_plugins.edas.natural_logic.proof import Proof, prove
from eop_plugins.edas.natural_logic.referee import Referee
from eop_py import (
    EDA,
    THREE_WAY,
    AnalysedPair,
    Context,
    EdaSpec,
    Explanation,
    Layer,
    Options,
    Probabilities,
)
from eop_py.toolkit.arrays import require
from eop_py.toolkit.referees import plain_text_eda


class NaturalLogicOptions(Options):
    referee: EdaSpec | None = None
    """An EDA, such as `transformer`, that says which of two phrases under an operator is the
    narrower, where the rules and the knowledge cannot. It must need no training and no parser."""


class NaturalLogic(EDA):
    options: NaturalLogicOptions
    needs = frozenset({Layer.LEMMAS, Layer.DEPENDENCIES})
    languages = ("en",)

    def __init__(self, options: NaturalLogicOptions, context: Context) -> None:
        super().__init__(options, context)
        self._meanings = Meanings(context.knowledge)
        self._referee = None
        if options.referee:
            eda = plain_text_eda(options.referee, context, "natural_logic: the referee")
            self._referee = Referee(eda, options.referee.type)

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        rows = np.full((len(pairs), len(self.labels)), np.nan)
        for number, proof in enumerate(self.proofs(pairs)):
            if proof:
                confidence = probability(proof)
                rows[number] = (1 - confidence) / (len(self.labels) - 1)
                rows[number, self.labels.index(proof.label)] = confidence
        return rows

    def explain(self, pair: AnalysedPair) -> Explanation:
        return explanation(pair, self.proofs([pair])[0])

    def save(self, folder: Path) -> None:
        if self._referee:
            self._referee.eda.save_with_labels(folder / "referee")

    def load(self, folder: Path) -> None:
        require(self.labels == THREE_WAY, "natural logic has three labels")
        if self._referee:
            self._referee.eda.load_with_labels(folder / "referee")

    def proofs(self, pairs: Sequence[AnalysedPair]) -> list[Proof | None]:
        return self.context.cached(
            self, pairs, lambda missing: prove(missing, self._meanings, self._referee)
        )
