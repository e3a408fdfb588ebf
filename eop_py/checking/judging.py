"""Scores facts: a first look at each, and further looks only at those that are still unsure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from eop_py.checking.conditions import find_dropped
from eop_py.checking.evidence import evidence_for
from eop_py.checking.facts import CaseReader, Fact, Look
from eop_py.checking.features import judge_features, word_features
from eop_py.checking.head import Head
from eop_py.config.model import Check
from eop_py.core.decision import Decision
from eop_py.core.labels import Label
from eop_py.core.pairs import Pair
from eop_py.runtime.prediction import Batch, Refusal
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError
from eop_py.toolkit.arrays import Floats

QUALIFIED_SCORE = 0.25
"""The highest score of a fact that the sources state only with a qualifier."""
_RULED_OUT = 0.02
_RULED_OUT_SCORE = 0.4
"""The highest score of a fact whose entailment is under `_RULED_OUT` on the fullest evidence.
Otherwise a sentence that copies its source and changes one word would pass on its other words."""


class RefusedFactError(EopError):
    """The judge works, but refuses one fact and its evidence."""


class Judgement(NamedTuple):
    score: float
    looks: Sequence[Look]
    """Those that the score rests on. There are none if the sources are empty."""
    dropped: Sequence[str] = ()
    """The words of the qualifiers that the fact lacks."""

    @property
    def fullest(self) -> Look:
        """The last of the looks that read the most."""
        return max(reversed(self.looks), key=lambda look: len(look.evidence.chosen))


class Judges:
    """The EDA of each look."""

    def __init__(self, recognizer: Recognizer, options: Check, reader: CaseReader) -> None:
        self.options = options
        self._reader = reader
        self.recognizers = [
            Recognizer(recognizer.config.model_copy(update={"eda": look.eda}), recognizer.workers)
            if look.eda
            else recognizer
            for look in options.looks
        ]
        for other in self.recognizers:
            if other is not recognizer and other.eda.needs_training:
                raise EopError(
                    f"A look's own EDA must need no training, and '{other.config.eda.type}' does."
                )

    def judge(self, facts: Sequence[Fact], head: Head) -> dict[Fact, Judgement]:
        judgements = dict.fromkeys(facts, Judgement(0.0, ()))
        waiting = [fact for fact in facts if fact.index.segments]
        for number in range(len(self.recognizers)):
            self.look(waiting, number)
            scores = expit(head.log_odds(number, [fact.looks[number].features for fact in waiting]))
            for fact, score in zip(waiting, scores.tolist(), strict=True):
                judgements[fact] = Judgement(score, fact.looks[: number + 1])
            waiting = [waiting[at] for at in np.flatnonzero(self.go_on(scores, number))]
        for fact, judgement in judgements.items():
            if judgement.score > _RULED_OUT_SCORE and judgement.fullest.entailment < _RULED_OUT:
                judgements[fact] = judgement._replace(score=_RULED_OUT_SCORE)
        passed = [fact for fact in facts if judgements[fact].score > QUALIFIED_SCORE]
        find_dropped([fact for fact in passed if fact.dropped is None], self._reader)
        for fact in passed:
            if words := [qualifier.words for qualifier in fact.dropped or ()]:
                judgements[fact] = Judgement(QUALIFIED_SCORE, judgements[fact].looks, words)
        return judgements

    def go_on(self, scores: Floats, number: int) -> np.typing.NDArray[np.bool_]:
        """Which of the scores after look `number` call for the next look."""
        low, high = self.options.looks[min(number + 1, len(self.recognizers) - 1)].between
        return (low <= scores) & (scores <= high)

    def look(self, facts: Sequence[Fact], number: int) -> None:
        """Add look `number` to each fact that has had only the looks before it."""
        facts = [fact for fact in facts if len(fact.looks) == number]
        selections = [evidence_for(fact, self.options.looks[number]) for fact in facts]
        pairs = [(s.reading, fact.statement) for s, fact in zip(selections, facts, strict=True)]
        decisions = self.decide(self.recognizers[number], pairs)
        for fact, evidence, pair in zip(facts, selections, pairs, strict=True):
            probabilities = decisions[pair].probabilities
            entailment = probabilities.get(Label.ENTAILMENT, 0.0)
            contradiction = probabilities.get(Label.CONTRADICTION, 0.0)
            if decisions[pair].abstained:
                entailment, contradiction = min(entailment, 1 / 3), 0.0
            earlier = fact.looks[-1].features if number else word_features(fact, evidence)
            features = {**earlier, **judge_features(number + 1, entailment, contradiction, earlier)}
            fact.looks.append(Look(evidence, entailment, contradiction, features))

    def decide(
        self, recognizer: Recognizer, pairs: Sequence[tuple[str, str]]
    ) -> dict[tuple[str, str], Decision]:
        decisions = {}
        if distinct := list(dict.fromkeys(pairs)):
            batch = Batch([Pair(*pair) for pair in distinct], cache=False)
            for pair, outcome in zip(distinct, recognizer.task.function(batch), strict=True):
                if isinstance(outcome, Refusal):
                    raise RefusedFactError(outcome.reason)
                decisions[pair] = outcome
        return decisions
