"""Weka's classifiers and their command-line parameters, as our classifiers."""

import shlex
from collections.abc import Callable
from typing import Any

from eop_py.config.eop_dialect.settings import meaning, no_counterpart, number
from eop_py.config.sections import Property


class _Parameters:
    """Command-line parameters, such as `-C 1.0 -M`. `finish` refuses any that were not read."""

    def __init__(self, given: Property, words: list[str]) -> None:
        self.given, self.words = given, words

    def switch(self, name: str) -> bool:
        found = name in self.words
        if found:
            self.words.remove(name)
        return found

    def text(self, name: str) -> str | None:
        if name not in self.words:
            return None
        at = self.words.index(name)
        if at + 1 == len(self.words):
            raise self.given.fault(f"{name} needs a value.")
        del self.words[at]
        return self.words.pop(at)

    def number(self, name: str, default: float) -> float:
        text = self.text(name)
        return default if text is None else number(self.given, text)

    def only(self, name: str, *values: float) -> None:
        if (value := self.number(name, values[0])) not in values:
            raise no_counterpart(self.given, f"Weka's {name} {value:g}")

    def ignore(self, *names: str) -> None:
        for name in names:
            self.text(name)

    def kernel(self) -> list[str]:
        """Take the kernel's name and parameters: the quoted value of -K, or all that follows -K."""
        at = self.words.index("-K") if "-K" in self.words else len(self.words)
        words = (self.text("-K") or "").split() or ["PolyKernel"]
        if len(words) == 1:
            words, self.words = words + self.words[at:], self.words[:at]
        return words

    def finish(self) -> None:
        for word in self.words:
            raise no_counterpart(self.given, f"Weka's parameter {word}")


def _smo(parameters: _Parameters) -> dict[str, Any]:
    parameters.ignore("-calibrator")  # probabilities are always calibrated here
    name, *words = parameters.kernel()
    kernel = _Parameters(parameters.given, words)
    translate = meaning(parameters.given, name, {"PolyKernel": _poly, "RBFKernel": _rbf})
    options = {"type": "svm", "c": parameters.number("-C", 1)} | translate(kernel)
    kernel.ignore("-C")  # the size of its cache
    kernel.finish()
    parameters.switch("-M")
    parameters.ignore("-L", "-P", "-V", "-W")  # tolerances, and the folds of its calibration
    parameters.only("-N", 0, 2)  # scaling to [0, 1], which leaves binary features as they are
    return options


def _poly(kernel: _Parameters) -> dict[str, Any]:
    """Weka's polynomial kernel is (x·y)^E, or (x·y + 1)^E with -L."""
    degree, offset = kernel.number("-E", 1), int(kernel.switch("-L"))
    if not isinstance(degree, int):
        raise no_counterpart(kernel.given, f"the exponent -E {degree}", "Use a whole number.")
    if degree == 1:
        return {"kernel": "linear"}
    return {"kernel": "poly", "degree": degree, "gamma": 1, "offset": offset}


def _rbf(kernel: _Parameters) -> dict[str, Any]:
    return {"kernel": "rbf", "gamma": kernel.number("-G", 0.01)}


def _forest(parameters: _Parameters) -> dict[str, Any]:
    parameters.ignore("-num-slots", "-V")  # threads, and a bound that only regression uses
    parameters.only("-P", 100)
    return {
        "type": "forest",
        "trees": parameters.number("-I", 100),
        "features": max(parameters.number("-K", 0), 0) or None,
        "seed": parameters.number("-S", 1),
        "max_depth": parameters.number("-depth", 0) or None,
        "min_leaf": parameters.number("-M", 1),
    }


def _j48(parameters: _Parameters) -> dict[str, Any]:
    """Our tree is not pruned. Its default minimum leaf size limits overfitting instead."""
    parameters.only("-C", 0.25)
    leaf = parameters.number("-M", 0)
    return {"type": "tree"} | ({"min_leaf": leaf} if leaf else {})


def _logistic(parameters: _Parameters) -> dict[str, Any]:
    """Weka adds ridge·|w|² to the loss, and we add |w|² / 2c."""
    parameters.ignore("-M")  # the iteration limit
    ridge = max(parameters.number("-R", 0.5), 1e-8)
    return {"type": "logistic", "c": 1 / (2 * ridge)}


_CLASSIFIERS: dict[str, Callable[[_Parameters], dict[str, Any]]] = {
    "SMO": _smo,
    "RandomForest": _forest,
    "J48": _j48,
    "NaiveBayes": lambda _: {"type": "naive_bayes"},
    "Logistic": _logistic,
}


def classifier(name: Property, given: Property | None) -> dict[str, Any]:
    parameters = _Parameters(given or name, _split(given) if given else [])
    parameters.ignore("-num-decimal-places", "-batch-size")
    options = meaning(name, name.text, _CLASSIFIERS)(parameters)
    parameters.finish()
    return options


def _split(given: Property) -> list[str]:
    try:
        return shlex.split(given.text)
    except ValueError as error:
        raise given.fault(f"{str(error).lower()}.") from None
