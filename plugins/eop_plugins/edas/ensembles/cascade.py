"""Runs the members in turn, each on the pairs that the earlier ones were unsure of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from eop_plugins.edas.ensembles.base import Ensemble
from eop_plugins.edas.ensembles.held_out import HeldOutOptions, fit_out_of_fold
from eop_plugins.edas.ensembles.members import Member, answered, as_part, expressed
from eop_plugins.edas.ensembles.thresholds import fit_thresholds
from eop_py import AnalysedPair, EopError, Evidence, Explanation, Probabilities, Targets
from eop_py.toolkit.arrays import Indices, load_arrays, require, save_arrays

Probability = Annotated[float, Field(ge=0, le=1)]


class CascadeOptions(HeldOutOptions):
    thresholds: tuple[Probability, ...] | None = None
    """The confidence at which each member but the last decides. By default they are fitted."""
    max_passed: Probability = 1
    """When thresholds are fitted, the largest share of its answers that a member may pass on."""

    @model_validator(mode="after")
    def _one_threshold_between_members(self) -> Self:
        if self.thresholds is not None and len(self.thresholds) != len(self.members) - 1:
            raise EopError(
                "thresholds needs one number for each member but the last: "
                f"{len(self.members) - 1}, not {len(self.thresholds)}"
            )
        if self.thresholds is not None and self.max_passed < 1:
            raise EopError("max_passed guides the fitting of thresholds, so give only one of them")
        return self


class Cascade(Ensemble):
    """A member passes on a pair if it abstains, or if its confidence is below its threshold.

    If all the later members abstain, its unsure answer is used after all.
    """

    options: CascadeOptions

    @property
    def needs_training(self) -> bool:
        return self.options.thresholds is None or super().needs_training

    @property
    def thresholds(self) -> Sequence[float]:
        return self._fitted if self.options.thresholds is None else self.options.thresholds

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        if self.options.thresholds is not None:
            super().fit(pairs, targets)
            return
        gold = self.gold(targets)
        folds = self.options.split(pairs, targets, self.context.seed)
        answers = [fit_out_of_fold(member, pairs, gold, folds) for member in self.members]
        answers = [
            expressed(rows, member.eda.labels, self.labels)
            for member, rows in zip(self.members, answers, strict=True)
        ]
        truth = expressed(np.eye(len(self.gold_labels))[targets], self.gold_labels, self.labels)
        self._fitted = fit_thresholds(answers, truth.argmax(axis=1), self.options.max_passed)

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        result = np.full((len(pairs), len(self.labels)), np.nan)
        for member, seen, own in self._consult(pairs):
            given = answered(own)
            result[seen[given]] = expressed(own[given], member.eda.labels, self.labels)
        return result

    def explain(self, pair: AnalysedPair) -> Explanation:
        """The deciding member's own explanation, and then what each member said."""
        asked = [(member, own[0]) for member, _, own in self._consult([pair])]
        deciding = Explanation("Every member abstained.")
        answers, parts = [], []
        for (member, row), threshold in zip(asked, [*self.thresholds, 0], strict=False):
            unsure = answered(row) and member is not asked[-1][0]
            doubt = f", below its threshold of {threshold:.2f}" if unsure else ""
            said, own = member.says(row) + doubt, member.eda.explain(pair)
            answers.append(Evidence(said, kind="member", background=True))
            parts.append(as_part(pair, said, own))
            if answered(row):
                deciding = replace(own, summary=f"{own.summary} Decided by {member.name}.")
        summary = deciding.summary
        if spared := [member.name for member in self.members[len(asked) :]]:
            summary += f" Not asked: {', '.join(spared)}."
        evidence = (*deciding.evidence, *reversed(answers))
        return Explanation(summary, evidence, deciding.diagrams, tuple(parts))

    def save(self, folder: Path) -> None:
        super().save(folder)
        if self.options.thresholds is None:
            save_arrays(folder / "cascade.npz", {"thresholds": self._fitted})

    def load(self, folder: Path) -> None:
        super().load(folder)
        if self.options.thresholds is None:
            saved = load_arrays(folder / "cascade.npz")["thresholds"]
            require(saved.shape == (len(self.members) - 1,), "wrong number of thresholds")
            self._fitted = saved.astype(float).tolist()

    def _consult(
        self, pairs: Sequence[AnalysedPair]
    ) -> Iterator[tuple[Member, Indices, Probabilities]]:
        """Yield each member that is reached, with the indices of its pairs and its answers."""
        waiting = np.arange(len(pairs))
        for member, threshold in zip(self.members, [*self.thresholds, 0], strict=True):
            if not len(waiting):
                return
            own = member.eda.predict_checked([pairs[row] for row in waiting.tolist()])
            yield member, waiting, own
            confidence = expressed(own, member.eda.labels, self.labels).max(axis=1)
            waiting = waiting[np.isnan(confidence) | (confidence < threshold)]
