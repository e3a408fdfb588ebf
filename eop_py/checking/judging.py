"""Scores facts in stages, called looks. A fact gets another look only if its score is uncertain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from eop_py.checking.conditions import find_dropped
from eop_py.checking.evidence import evidence_for
from eop_py.checking.facts import CaseReader, Fact, Look
from eop_py.checking.features import judge_features, word_features
from eop_py.checking.head import Head
from eop_py.checking.score_caps import QUALIFIED_CAP, RULED_OUT_BELOW, RULED_OUT_CAP
from eop_py.config.model import Check
from eop_py.core.decision import Decision
from eop_py.core.labels import Label
from eop_py.core.pairs import Pair
from eop_py.runtime.prediction import Batch, Refusal
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError
from eop_py.toolkit.arrays import Floats


class RefusedFactError(EopError):
    """The judge works, but refuses one fact and its evidence."""


class Judgement(NamedTuple):
    score: float
    looks: Sequence[Look]
    """The looks that the score is based on. It is empty if the sources are empty."""
    dropped: Sequence[str] = ()
    """The words of the qualifiers that the fact lacks."""

    @property
    def fullest(self) -> Look:
        """The look with the most evidence, or the last such look if several tie."""
        return max(reversed(self.looks), key=lambda look: len(look.evidence.chosen))


class Judges:
    """Holds a Recognizer for each look, and scores facts with them."""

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
            waiting = [waiting[at] for at in np.flatnonzero(self.needs_next_look(scores, number))]
        for fact, judgement in judgements.items():
            if judgement.score > RULED_OUT_CAP and judgement.fullest.entailment < RULED_OUT_BELOW:
                judgements[fact] = judgement._replace(score=RULED_OUT_CAP)
        passed = [fact for fact in facts if judgements[fact].score > QUALIFIED_CAP]
        find_dropped([fact for fact in passed if fact.dropped is None], self._reader)
        for fact in passed:
            if words := [qualifier.words for qualifier in fact.dropped or ()]:
                judgements[fact] = Judgement(QUALIFIED_CAP, judgements[fact].looks, words)
        return judgements

    def needs_next_look(self, scores: Floats, number: int) -> np.typing.NDArray[np.bool_]:
        """Return which scores after look `number` are uncertain enough for the next look."""
        low, high = self.options.looks[min(number + 1, len(self.recognizers) - 1)].between
        return (low <= scores) & (scores <= high)

    def look(self, facts: Sequence[Fact], number: int) -> None:
        """Add look `number` to each fact that has had only the looks before it."""
        facts = [fact for fact in facts if len(fact.looks) == number]
        selections = [evidence_for(fact, self.options.looks[number]) for fact in facts]
        pairs = [
            (fact.premise(s), fact.statement) for s, fact in zip(selections, facts, strict=True)
        ]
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
