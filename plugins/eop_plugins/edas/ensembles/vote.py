"""Members vote, with their probabilities or with one ballot each."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from pydantic import PositiveFloat, model_validator

from eop_plugins.edas.ensembles.base import Committee, EnsembleOptions
from eop_plugins.edas.ensembles.members import answered, expressed
from eop_py import EopError, Probabilities, most_probable


class VoteOptions(EnsembleOptions):
    voting: Literal["soft", "hard"] = "soft"
    """`soft` averages the members' probabilities; `hard` gives each label its share of votes."""
    weights: tuple[PositiveFloat, ...] | None = None
    """A weight for each member. By default they are equal."""

    @model_validator(mode="after")
    def _one_weight_a_member(self) -> Self:
        if self.weights is not None and len(self.weights) != len(self.members):
            raise EopError(f"weights needs {len(self.members)} numbers, one for each member")
        return self


class Vote(Committee):
    """A member that abstains has no vote, and the vote abstains if they all do."""

    options: VoteOptions

    def combine(self, answers: Sequence[Probabilities]) -> Probabilities:
        labels = self.labels
        weights = self.options.weights or [1.0] * len(self.members)
        totals = np.zeros((len(answers[0]), len(labels)))
        for member, own, weight in zip(self.members, answers, weights, strict=True):
            voted = answered(own)
            ballots = expressed(own[voted], member.eda.labels, labels)
            if self.options.voting == "hard":
                ballots = np.eye(len(labels))[most_probable(ballots)]
            totals[voted] += weight * ballots
        cast = totals.sum(axis=1, keepdims=True)
        return np.asarray(totals / np.where(cast > 0, cast, np.nan))
