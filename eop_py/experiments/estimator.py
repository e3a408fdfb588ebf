"""A scikit-learn estimator over the Recognizer."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from eop_py.config.loading import ConfigSource
from eop_py.core.decision import most_probable
from eop_py.core.labels import Label, Probabilities, express
from eop_py.core.pairs import Pair
from eop_py.experiments.class_meanings import class_meanings, refuse_swapped_meanings
from eop_py.io.reading import as_pairs
from eop_py.io.reading.cells import is_missing
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)


class EntailmentClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn classifier for `config`. X is tuples, `Pair`s or a data frame; y is labels.

    `overrides` change the config as `--set` does. A search may also name a config key as a
    parameter, with double underscores for its dots: `eda__classifier__c`. `labels` says what
    the values of y mean where they are not labels' names: `{1: "entailment", 0: "neutral"}`.

    Voting, Stacking, Bagging and `cross_val_predict` replace each value of y with its place in
    sorted order. There, give `labels` for every value of your own y, even for labels' names, or
    let X hold the gold labels.
    """

    def __init__(
        self,
        config: ConfigSource,
        overrides: Mapping[str, Any] | None = None,
        *,
        labels: Mapping[Any, str] | None = None,
        jobs: int | None = None,
    ) -> None:
        self.config = config
        self.overrides = overrides
        self.labels = labels
        self.jobs = jobs

    def set_params(self, **params: Any) -> Self:
        """Set parameters or config keys, and return the estimator."""
        own = self.get_params(deep=False)
        super().set_params(**{name: params[name] for name in params if name in own})
        keys = {name.replace("__", "."): params[name] for name in params if name not in own}
        if keys:
            kept = {key: value for key, value in (self.overrides or {}).items() if key not in keys}
            self.overrides = kept | dict(
                sorted(keys.items(), key=lambda item: _override_order(item[0]))
            )
        return self

    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803 (scikit-learn's name)
        """Train on the pairs X with the classes y, and return the estimator.

        Pairs whose class is blank are left out. Raises `EopError` if the lengths differ, or if a
        class stands for no label of its own.
        """
        pairs, values, _ = _labelled(X, y)
        classes, targets = np.unique(values, return_inverse=True)
        meanings = class_meanings(classes, self.labels, pairs, targets)
        overrides = {key: _plain(value) for key, value in (self.overrides or {}).items()}
        recognizer = Recognizer.from_config(self.config, overrides, jobs=self.jobs)
        recognizer.fit([replace(p, label=meanings[t]) for p, t in zip(pairs, targets, strict=True)])
        refuse_swapped_meanings(recognizer, classes, meanings, pairs, targets)
        self._columns = [_column(label, meanings) for label in recognizer.labels]
        self.recognizer_, self.classes_ = recognizer, classes
        return self

    def predict_proba(self, X: Any) -> Probabilities:  # noqa: N803
        """Return a row for each pair of X, and a column for each of `classes_`."""
        check_is_fitted(self)
        decisions = self.recognizer_.predict(_pairs(X))
        probabilities = np.zeros((len(decisions), len(self.classes_)))
        for label, column in zip(self.recognizer_.labels, self._columns, strict=True):
            probabilities[:, column] += [decision.probabilities[label] for decision in decisions]
        return probabilities

    def predict(self, X: Any) -> NDArray[Any]:  # noqa: N803
        """Return each pair's most probable class. A tie is broken as in a `Decision`."""
        probabilities = self.predict_proba(X)
        order = np.array(self._columns)
        return np.asarray(self.classes_[order[most_probable(probabilities[:, order])]])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:  # noqa: N803
        """Return the accuracy on the pairs of X whose class in y is not blank."""
        pairs, classes, kept = _labelled(X, y)
        weights = None if sample_weight is None else np.asarray(sample_weight)[kept]
        return float(super().score(pairs, classes, weights))


def _labelled(rows: Any, y: Any) -> tuple[list[Pair], NDArray[Any], list[int]]:
    """Return the pairs whose class is not blank, their classes, and their indices."""
    pairs = _pairs(rows)
    values = column_or_1d(np.asarray(y, dtype=object)).tolist()
    if len(values) != len(pairs):
        raise EopError(f"X has {len(pairs):,} pairs, and y has {len(values):,} labels.")
    kept = [at for at, value in enumerate(values) if not (is_missing(value) or value == "")]
    if len(kept) < len(pairs):
        log.warning("%d pairs whose label in y is blank are left out.", len(pairs) - len(kept))
    return [pairs[at] for at in kept], np.array([values[at] for at in kept]), kept


def _pairs(rows: Any) -> list[Pair]:
    return list(as_pairs(rows, gold=False))


def _column(label: Label, meanings: list[Label]) -> int:
    """Return the index of the class that gets this label's probability.

    If the classes are entailment and one other, the other gets every label but entailment.
    """
    if express(label, meanings) in meanings:
        return meanings.index(express(label, meanings))
    if len(meanings) == 2 and Label.ENTAILMENT in meanings and label is not Label.ENTAILMENT:
        return 1 - meanings.index(Label.ENTAILMENT)
    raise EopError(f"The EDA can answer '{label}', and no value of y stands for that.")


def _override_order(key: str) -> float:
    """Order overrides: a whole mapping first, then its `type`, then its other keys."""
    return key.count(".") - 0.5 * key.endswith(".type")


def _plain(value: Any) -> Any:
    """Convert a NumPy number, as searches produce, to the Python number that a config needs."""
    return value.item() if isinstance(value, np.generic) else value
