"""The classifiers' options."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt

from eop_py.contracts.options import Options
from eop_py.core.labels import Label
from eop_py.system.errors import EopError, suggest
from eop_py.toolkit.arrays import Floats, Indices


def _class_weight(given: Any) -> Any:
    if given is None or given == "balanced":
        return given
    if not isinstance(given, dict) or not all(
        isinstance(weight, int | float) and weight > 0 for weight in given.values()
    ):
        raise EopError("expected 'balanced', or positive weights such as {entailment: 2}")
    for label in given.keys() - set(Label):
        raise EopError(f"unknown label '{label}'. {suggest(str(label), Label)}")
    return given


ClassWeight = Annotated[
    Literal["balanced"] | dict[Label, PositiveFloat] | None, BeforeValidator(_class_weight)
]
"""The type of an option that weights the labels in training."""


class _WeightedOptions(Options):
    class_weight: ClassWeight = None
    """`balanced`, or a mapping from labels to weights. Labels that it omits get 1."""


class Svm(_WeightedOptions):
    """The options of a support vector machine."""

    type: Literal["svm"] = "svm"
    kernel: Literal["linear", "poly", "rbf"] = "linear"
    """`poly` is (gamma x·y + offset)^degree; `rbf` is exp(-gamma |x - y|²)."""
    c: PositiveFloat = 1.0
    """The cost of a margin error."""
    degree: int = Field(2, ge=1, le=10)
    """The degree of the `poly` kernel."""
    gamma: PositiveFloat | None = None
    """By default, 1 over the mean squared length of the training vectors."""
    offset: float = Field(1.0, ge=0)
    """The constant term of the `poly` kernel. 0 leaves out the terms of lower order."""


class _TreeOptions(_WeightedOptions):
    max_depth: PositiveInt | None = None
    """The maximum depth of a tree. By default there is no limit."""
    seed: int | None = Field(None, ge=0, lt=2**32)
    """A seed to use in place of the config's."""


class Forest(_TreeOptions):
    """The options of a random forest."""

    type: Literal["forest"] = "forest"
    trees: int = Field(200, ge=1, le=10_000)
    """The number of trees."""
    features: PositiveInt | None = None
    """How many features each split considers. By default, the square root of their number."""
    min_leaf: PositiveInt = 1
    """The fewest training pairs in a leaf."""


class DecisionTree(_TreeOptions):
    """The options of a single decision tree."""

    type: Literal["tree"] = "tree"
    min_leaf: PositiveInt = 10
    """The fewest training pairs in a leaf."""


class Logistic(_WeightedOptions):
    """The options of logistic regression."""

    type: Literal["logistic"] = "logistic"
    c: PositiveFloat = 1.0
    """The inverse of the L2 penalty."""


class NaiveBayes(_WeightedOptions):
    """The options of naive Bayes: Bernoulli for binary features, and Gaussian for the others."""

    type: Literal["naive_bayes"] = "naive_bayes"
    smoothing: PositiveFloat = 1.0
    """Added to every count."""


_TYPES = ("svm", "forest", "tree", "logistic", "naive_bayes")


def _typed(given: Any) -> Any:
    values = {"type": given} if isinstance(given, str) else given
    if isinstance(values, dict) and values.get("type") not in _TYPES:
        name = str(values.get("type"))
        raise EopError(f"unknown classifier '{name}'. {suggest(name, _TYPES)}")
    return values


ClassifierOptions = Annotated[
    Svm | Forest | DecisionTree | Logistic | NaiveBayes,
    Field(discriminator="type"),
    BeforeValidator(_typed),
]
"""The type of an option that chooses any classifier."""


def sample_weights(class_weight: ClassWeight, targets: Indices, labels: Sequence[Label]) -> Floats:
    """Return each target's weight.

    Raises `EopError` if `class_weight` names a label that is not in `labels`.
    """
    if class_weight == "balanced":
        return np.asarray(len(targets) / (len(labels) * np.bincount(targets)[targets]))
    chosen = class_weight if isinstance(class_weight, dict) else {}
    for label in chosen.keys() - set(labels):
        raise EopError(f"class_weight names '{label}', but the labels are {', '.join(labels)}.")
    return np.array([chosen.get(label, 1.0) for label in labels])[targets]
