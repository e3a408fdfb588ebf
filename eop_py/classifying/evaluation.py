"""Scores classifications against gold classes."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from eop_py.classifying.classes import class_key
from eop_py.classifying.results import Classification
from eop_py.core.metrics import LabelScore, calibration_error, wilson_interval
from eop_py.io.reading import row_id
from eop_py.io.reading.cells import is_missing
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_key = lru_cache(maxsize=20_000)(class_key)


@dataclass(frozen=True)
class ClassificationMetrics:
    """How well some classifications match their gold classes."""

    texts: int
    accuracy: float
    """The share of texts whose labels are exactly their gold classes."""
    interval: tuple[float, float]
    """Wilson's 95% interval for the accuracy."""
    majority_baseline: float
    macro_f1: float
    """The mean F1 of the classes that occur as a gold class or as a predicted label."""
    micro_f1: float
    per_label: dict[str, LabelScore]
    coverage: float
    """The share of texts that got a label."""
    calibration_error: float
    """Measured on each text's highest score, or with `multi` on all of its scores."""

    def to_dict(self) -> dict[str, Any]:
        """Return the metrics as plain data, in the form that `--json` uses."""
        return asdict(self)


class Tally:
    """Collects what the metrics need of each result, so that the results need not be kept."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = {class_key(name): name for name in names}
        self._outcomes: Counter[tuple[frozenset[str], frozenset[str]]] = Counter()
        self._confidence: list[float] = []
        self._right: list[bool] = []
        self._unknown: Counter[str] = Counter()
        self._unlabelled = 0

    def names_a_class(self, gold: Any) -> bool:
        return any(_key(name) in self._names for name in self._gold_names(gold))

    def add(self, gold: Any, result: Classification) -> None:
        """Count one result. `gold` is one class's name or several.

        If it names none of the classes, the right result is no label.
        """
        if is_missing(gold) or (isinstance(gold, str) and not gold.strip()):
            self._unlabelled += 1
            return
        listed = self._gold_names(gold)
        self._unknown.update(name for name in listed if _key(name) not in self._names)
        right = frozenset(filter(None, (self._names.get(_key(name)) for name in listed)))
        self._outcomes[right, frozenset(result.labels)] += 1
        scores = result.scores
        for name in scores if result.multi else [max(scores, key=scores.__getitem__)]:
            self._confidence.append(scores[name])
            self._right.append(name in right)

    def metrics(self) -> ClassificationMetrics:
        if not (texts := self._outcomes.total()):
            raise EopError("No text has a gold class to score.")
        self._warn()
        hits, support, guesses = (Counter[str]() for _ in range(3))
        by_gold: Counter[frozenset[str]] = Counter()
        for (gold, labels), count in self._outcomes.items():
            by_gold[gold] += count
            for counter, names in ((hits, gold & labels), (support, gold), (guesses, labels)):
                counter.update(dict.fromkeys(names, count))
        per_label = {
            name: LabelScore.of(hits[name], support[name], guesses[name])
            for name in self._names.values()
        }
        f1s = [scored.f1 for name, scored in per_label.items() if support[name] or guesses[name]]
        outcomes = self._outcomes.items()
        accuracy = sum(count for (gold, labels), count in outcomes if gold == labels) / texts
        return ClassificationMetrics(
            texts=texts,
            accuracy=accuracy,
            interval=wilson_interval(accuracy, texts),
            majority_baseline=max(by_gold.values()) / texts,
            macro_f1=sum(f1s) / max(len(f1s), 1),
            micro_f1=LabelScore.of(hits.total(), support.total(), guesses.total()).f1,
            per_label=per_label,
            coverage=sum(count for (_, labels), count in outcomes if labels) / texts,
            calibration_error=calibration_error(np.array(self._confidence), np.array(self._right)),
        )

    def _gold_names(self, gold: Any) -> list[str]:
        if isinstance(gold, Iterable) and not isinstance(gold, str):
            return [name for each in gold for name in self._gold_names(each)]
        cell = (row_id(gold, None) or "").strip()
        if _key(cell) in self._names:
            return [cell]
        # A cell with several classes holds a Python or JSON list, or names separated by ; | or ,
        if cell.startswith("[") and cell.endswith("]"):
            parts = list(map("".join, _QUOTED.findall(cell))) or cell[1:-1].split(",")
        else:
            parts = re.split("[;|]" if re.search("[;|]", cell) else ",", cell)
        return list(filter(None, map(str.strip, parts)))

    def _warn(self) -> None:
        if self._unlabelled:
            log.warning("Texts with no gold class are left out of scoring: %d.", self._unlabelled)
        if self._unknown:
            common = (f"{name!r:.40} ({count:,})" for name, count in self._unknown.most_common(5))
            log.warning(
                "These gold values name no class, and count as fitting none: %s%s",
                ", ".join(common),
                ", and others." if len(self._unknown) > 5 else ".",
            )
