"""What the ensembles share: building, training, saving and consulting their members."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from eop_plugins.edas.ensembles.members import Member, answered, as_part, verdict
from eop_py import (
    EDA,
    AnalysedPair,
    Context,
    EdaSpec,
    Evidence,
    Explanation,
    Label,
    Layer,
    OneOrMore,
    Options,
    Probabilities,
    Targets,
    common_labels,
    most_probable,
)
from eop_py.toolkit.features import most_telling_first


class EnsembleOptions(Options):
    members: Annotated[tuple[EdaSpec, ...], OneOrMore, Field(min_length=1)]
    """The EDAs to combine, which may be ensembles. A member may list its own `knowledge`."""


class Ensemble(EDA):
    options: EnsembleOptions

    def __init__(self, options: EnsembleOptions, context: Context) -> None:
        super().__init__(options, context)
        types = [spec.type for spec in options.members]
        self.members = [
            Member(
                f"{spec.type} {number}" if types.count(spec.type) > 1 else spec.type,
                context.build(spec),
            )
            for number, spec in enumerate(options.members, 1)
        ]
        self.gold_labels: tuple[Label, ...] = ()
        """The labels of the training data."""

    @property
    def labels(self) -> tuple[Label, ...]:
        """The ensemble's labels. They are two-way if the training data or any member is."""
        theirs = [label for member in self.members for label in member.eda.labels]
        return common_labels([*self.gold_labels, *theirs])

    @labels.setter
    def labels(self, labels: tuple[Label, ...]) -> None:
        self.gold_labels = labels

    @property
    def needs(self) -> frozenset[Layer]:
        return frozenset(layer for member in self.members for layer in member.eda.needs)

    @property
    def needs_training(self) -> bool:
        return any(member.eda.needs_training for member in self.members)

    def check_training_size(self, count: int) -> None:
        for member in self.members:
            member.eda.check_training_size(count)

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        for member in self.members:
            member.eda.fit_labelled(pairs, self.gold(targets))

    def gold(self, targets: Targets) -> list[Label]:
        return [self.gold_labels[target] for target in targets]

    def precompute(self, pairs: Sequence[AnalysedPair]) -> None:
        for member in self.members:
            member.eda.precompute(pairs)

    def save(self, folder: Path) -> None:
        for number, member in enumerate(self.members, 1):
            member.eda.save_with_labels(folder / f"member-{number}")

    def load(self, folder: Path) -> None:
        for number, member in enumerate(self.members, 1):
            member.eda.load_with_labels(folder / f"member-{number}")


class Committee(Ensemble):
    """An ensemble that asks every member about every pair."""

    @abstractmethod
    def combine(self, answers: Sequence[Probabilities]) -> Probabilities:
        """The ensemble's probabilities, from each member's own."""

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        return self.combine([member.eda.predict_checked(pairs) for member in self.members])

    def explain(self, pair: AnalysedPair) -> Explanation:
        """Each member's weight, and then the words that the weightiest member points to."""
        answers = [member.eda.predict_checked([pair]) for member in self.members]
        result = self.combine(answers)[0]
        chosen = most_probable(result)
        weights, evidence, parts = [], [], []
        for index, (member, own) in enumerate(zip(self.members, answers, strict=True)):
            silenced = [*answers[:index], np.full_like(own, np.nan), *answers[index + 1 :]]
            probabilities = [result[chosen], self.combine(silenced)[0, chosen]]
            before, after = np.nan_to_num(probabilities, nan=1 / len(result))
            said = member.says(own[0])
            evidence.append(Evidence(said, float(before - after), "member"))
            parts.append(as_part(pair, said, member.eda.explain(pair)))
            # A member's own weights are for its own label, so they fit only if that is the same.
            label = member.eda.labels[int(most_probable(own[0]))]
            agrees = answered(own[0]) and self.labels[int(chosen)] in (label, label.two_way)
            weights.append(before - after if agrees else -np.inf)
        leading = parts[np.argmax(weights)].evidence if max(weights) > -np.inf else ()
        marks = [item for item in leading if item.text or item.hypothesis]
        return Explanation(
            f"The {type(self).__name__.lower()} {verdict(self.labels, result)}. A member's "
            "weight is what that probability loses if the member abstains.",
            (*most_telling_first(evidence), *marks),
            parts=tuple(parts),
        )
