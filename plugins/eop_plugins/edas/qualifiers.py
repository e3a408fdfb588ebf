"""The qualifiers EDA: it vetoes an entailment where the hypothesis drops a qualifier."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from eop_py import (
    EDA,
    THREE_WAY,
    AnalysedPair,
    Context,
    EdaSpec,
    EopError,
    Evidence,
    Explanation,
    Label,
    Layer,
    Options,
    Probabilities,
    most_probable,
)
from eop_py.toolkit.arrays import require
from eop_py.toolkit.qualifiers import Qualifier, dropped_qualifiers

_LONG_SENTENCE = 25
"""Past this many tokens, parses fail more often, and readers take a hypothesis for a summary."""


class _Rates(NamedTuple):
    """Rates among pairs that drop a qualifier: `benchmarks/figures.py qualifiers-probabilities`."""

    entailment: float
    contradiction: float
    right_vetoes: float
    """Of the pairs that the checkpoint takes for entailments, the share that are not."""


_SHORT = _Rates(0.01, 0.15, 0.99)
_LONG = _Rates(0.15, 0.19, 0.56)


def is_in_long_sentence(pair: AnalysedPair, qualifier: Qualifier) -> bool:
    ends = (span for span in pair.t.sentences if pair.t.tokens[span.end - 1].end > qualifier.start)
    sentence = next(ends)
    return sentence.end - sentence.start > _LONG_SENTENCE


class QualifiersOptions(Options):
    referee: EdaSpec | None = None
    """An EDA, such as `transformer`, that reads the pairs with a dropped qualifier, so that a
    contradiction is not taken for neutral. It must need no training."""


class Qualifiers(EDA):
    options: QualifiersOptions
    languages = ("en",)

    def __init__(self, options: QualifiersOptions, context: Context) -> None:
        super().__init__(options, context)
        self._referee = context.build(options.referee) if options.referee else None
        if options.referee and self._referee and self._referee.needs_training:
            raise EopError(
                f"qualifiers: the referee '{options.referee.type}' needs training. Use one that "
                "works as it is, such as 'transformer'."
            )

    @property
    def needs(self) -> frozenset[Layer]:
        own = frozenset({Layer.SENTENCES, Layer.LEMMAS, Layer.DEPENDENCIES})
        return own | self._referee.needs if self._referee else own

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        rows = np.full((len(pairs), len(self.labels)), np.nan)
        found = {at: dropped[0] for at, dropped in enumerate(self._dropped(pairs)) if dropped}
        refereed = self._refereed([pairs[at] for at in found]) if found else ()
        for (at, qualifier), row in zip(found.items(), refereed, strict=True):
            rows[at] = _vetoed(row, _LONG if is_in_long_sentence(pairs[at], qualifier) else _SHORT)
        return rows

    def explain(self, pair: AnalysedPair) -> Explanation:
        (dropped,) = self._dropped([pair])
        if not dropped:
            return Explanation("H drops no qualifier that the rules can find.")
        evidence = tuple(
            Evidence(
                f"H drops the {qualifier.kind} “{qualifier.words}”",
                kind="qualifier",
                text=((qualifier.start, qualifier.end),),
                hypothesis=(qualifier.statement,),
            )
            for qualifier in dropped
        )
        words = " and ".join(f"“{qualifier.words}”" for qualifier in dropped)
        if self.labels[int(most_probable(self.predict([pair])[0]))] is Label.CONTRADICTION:
            summary = f"T contradicts H, which also drops {words}."
        else:
            claim = pair.hypothesis[slice(*dropped[0].statement)]
            named = f"“{claim}”" if len(pair.h.sentences) > 1 else "this"
            summary = f"Not entailed: T says {named} only with {words}, which H drops."
        return Explanation(summary, evidence)

    def save(self, folder: Path) -> None:
        if self._referee:
            self._referee.save_with_labels(folder / "referee")

    def load(self, folder: Path) -> None:
        require(self.labels == THREE_WAY, "qualifiers has three labels")
        if self._referee:
            self._referee.load_with_labels(folder / "referee")

    def _dropped(self, pairs: Sequence[AnalysedPair]) -> list[list[Qualifier]]:
        knowledge = self.context.knowledge
        return self.context.cached(
            "dropped qualifiers",
            pairs,
            lambda missing: [dropped_qualifiers(pair, knowledge) for pair in missing],
        )

    def _refereed(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        # A two-way referee cannot tell a contradiction from neutral.
        if self._referee and self._referee.labels == THREE_WAY:
            return self._referee.predict_checked(pairs)
        return np.full((len(pairs), len(THREE_WAY)), np.nan)


def _vetoed(row: Probabilities, rates: _Rates) -> Probabilities:
    """The referee's row, with most of its entailment moved to neutral."""
    if np.isnan(row).all():
        others = rates.entailment, rates.contradiction
        return np.array([*others, 1 - sum(others)])
    if THREE_WAY[int(most_probable(row))] is Label.CONTRADICTION:
        # Moving probability to neutral could make it outweigh the contradiction.
        return row
    moved = rates.right_vetoes * row[0]
    return np.array([row[0] - moved, row[1], row[2] + moved])
