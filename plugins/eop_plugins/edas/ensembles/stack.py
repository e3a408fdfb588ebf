"""A classifier learns how far to trust each member, from their out-of-fold probabilities."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from eop_plugins.edas.ensembles.base import Committee
from eop_plugins.edas.ensembles.held_out import HeldOutOptions, fit_out_of_fold
from eop_py import AnalysedPair, Label, Probabilities, Targets
from eop_py.toolkit.arrays import Floats
from eop_py.toolkit.classifiers import Classifier, ClassifierOptions, Logistic

_FLOOR = 1e-4
"""Added to each probability before its logarithm, so that no member has a veto."""


class StackOptions(HeldOutOptions):
    classifier: ClassifierOptions = Logistic()
    """Combines the members: `logistic`, `svm`, `forest`, `tree` or `naive_bayes`."""


class Stack(Committee):
    options: StackOptions
    needs_training = True

    @property
    def labels(self) -> tuple[Label, ...]:
        """The labels of the training data, even if a member has fewer."""
        return self.gold_labels or super().labels

    @labels.setter
    def labels(self, labels: tuple[Label, ...]) -> None:
        self.gold_labels = labels

    def fit(self, pairs: Sequence[AnalysedPair], targets: Targets) -> None:
        gold = self.gold(targets)
        learns = any(member.eda.needs_training for member in self.members)
        folds = self.options.split(pairs, targets, self.context.seed) if learns else []
        answers = [fit_out_of_fold(member, pairs, gold, folds) for member in self.members]
        self._classifier = Classifier.fit(
            self.options.classifier, _member_features(answers), targets, self.labels, self.context
        )

    def combine(self, answers: Sequence[Probabilities]) -> Probabilities:
        return self._classifier.probabilities(_member_features(answers))

    def save(self, folder: Path) -> None:
        super().save(folder)
        self._classifier.save(folder)

    def load(self, folder: Path) -> None:
        super().load(folder)
        width = sum(len(member.eda.labels) for member in self.members)
        self._classifier = Classifier.load(self.options.classifier, folder, width)


def _member_features(answers: Sequence[Probabilities]) -> Floats:
    """Return centred log probabilities. An abstention becomes zeros, like a uniform answer."""
    logs = [np.log(rows + _FLOOR) for rows in answers]
    centred: Floats = np.hstack([rows - rows.mean(axis=1, keepdims=True) for rows in logs])
    return np.nan_to_num(centred)
