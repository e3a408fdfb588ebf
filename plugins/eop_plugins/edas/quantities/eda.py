"""The quantities EDA: it answers where arithmetic settles a pair, and otherwise abstains."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from eop_plugins.edas.quantities.arguments import Argument, arguments
from eop_py import (
    EDA,
    THREE_WAY,
    AnalysedPair,
    Context,
    EdaSpec,
    Evidence,
    Explanation,
    Label,
    Layer,
    Options,
    Probabilities,
)
from eop_py.toolkit.arrays import require
from eop_py.toolkit.documents import split_sentences
from eop_py.toolkit.referees import ask, plain_text_eda

# How often each kind of answer is right, from docs/quantities.md. Pairs in other words get
# the figure for public data, which is lower than that for generated pairs.
_SAME_WORDS = 0.99
_OTHER_WORDS = 0.75


class QuantitiesOptions(Options):
    judge: EdaSpec | None = None
    """An EDA, such as `transformer`, that judges the rest of a reworded pair once the hypothesis
    has the text's own quantities. It must need no training and no parser. Without one, only pairs
    that differ in nothing but their quantities are answered."""


class _Answer(NamedTuple):
    argument: Argument
    row: tuple[float, ...]
    support: float | None = None
    """The judge's probability that the rest is entailed."""


class Quantities(EDA):
    options: QuantitiesOptions
    needs = frozenset({Layer.SENTENCES, Layer.LEMMAS, Layer.DEPENDENCIES})
    languages = ("en",)

    def __init__(self, options: QuantitiesOptions, context: Context) -> None:
        super().__init__(options, context)
        self._judge = (
            plain_text_eda(options.judge, context, "quantities: the judge")
            if options.judge
            else None
        )

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        abstention = (np.nan,) * len(THREE_WAY)
        rows = [answer.row if answer else abstention for answer in self._answers(pairs)]
        return np.array(rows, dtype=float).reshape(len(pairs), len(THREE_WAY))

    def explain(self, pair: AnalysedPair) -> Explanation:
        answer = self._answers([pair])[0]
        if not answer:
            return Explanation("The quantities do not settle this pair.")
        findings = sorted(answer.argument.findings, key=lambda each: each.label is Label.ENTAILMENT)
        evidence = [
            Evidence(
                "; ".join(filter(None, (finding.fact.arithmetic, finding.reason))),
                kind="arithmetic",
                text=tuple((source.start, source.end) for source in finding.fact.sources),
                hypothesis=((finding.claimed.start, finding.claimed.end),),
            )
            for finding in findings
        ]
        summary = f"By the quantities: {evidence[0].description}."
        if len(sentences := split_sentences(pair.hypothesis, "en")) > 1:
            at = sum(end <= findings[0].claimed.start for _, end in sentences)
            sentence = pair.hypothesis[slice(*sentences[at])]
            summary += f" That is in sentence {at + 1} of {len(sentences)}: “{sentence}”"
        if self.options.judge and answer.support is not None:
            asked = " and ".join(f"“{hypothesis}”" for _, hypothesis in answer.argument.questions)
            said = f"The text entails {asked} with probability {answer.support:.2f}"
            evidence.append(Evidence(said, kind="judge", source=self.options.judge.type))
            summary += f" The rest {'follows' if answer.support > 0.5 else 'does not follow'}."
        return Explanation(summary, tuple(evidence))

    def save(self, folder: Path) -> None:
        if self._judge:
            self._judge.save_with_labels(folder / "judge")

    def load(self, folder: Path) -> None:
        require(self.labels == THREE_WAY, "the quantities EDA has three labels")
        if self._judge:
            self._judge.load_with_labels(folder / "judge")

    def _answers(self, pairs: Sequence[AnalysedPair]) -> list[_Answer | None]:
        return self.context.cached(self, pairs, self._decide)

    def _decide(self, pairs: Sequence[AnalysedPair]) -> list[_Answer | None]:
        found = [
            [argument for argument in arguments(pair) if self._judge or not argument.questions]
            for pair in pairs
        ]
        asked = [question for each in found for argument in each for question in argument.questions]
        replies = ask(self._judge, asked) if self._judge else {}
        return [_best(each, replies) for each in found]


def _best(
    found: list[Argument], replies: dict[tuple[str, str], tuple[float, ...]]
) -> _Answer | None:
    """The answer of the match that the judge confirms."""
    if found and not found[0].questions:
        return _Answer(found[0], _row(found[0].label, _SAME_WORDS))
    weakest = [min(replies[question] for question in each.questions) for each in found]
    confirmed = [(row[0], each) for row, each in zip(weakest, found, strict=True) if row[0] > 0.5]
    if confirmed:
        if len({argument.label.two_way for _, argument in confirmed}) > 1:
            return None
        support, argument = max(confirmed, key=lambda each: each[0])
        # A difference in the quantities stands even if the rest does not follow.
        rest = support if argument.label is Label.ENTAILMENT else 1
        return _Answer(argument, _row(argument.label, min(_OTHER_WORDS, rest)), support)
    if len(found) == 1 and all(
        each.equivalent and not each.fact.arithmetic for each in found[0].findings
    ):
        # The reworded H means what H does, so the judge's "no" is the answer too.
        return None if np.isnan(weakest[0][0]) else _Answer(found[0], weakest[0], weakest[0][0])
    return None


def _row(label: Label, probability: float) -> tuple[float, ...]:
    return tuple(probability if each is label else (1 - probability) / 2 for each in THREE_WAY)
