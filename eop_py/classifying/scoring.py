"""Scores a class by a weighted sum of its similarity to the text and the judge's log odds."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy.special import expit, softmax

from eop_py.classifying.classes import Choice
from eop_py.classifying.results import Classification
from eop_py.config.model import Scoring
from eop_py.core.labels import Label
from eop_py.toolkit.arrays import Floats

Judge = Callable[[Sequence[tuple[int, int]]], Sequence[float]]
"""Gives the log odds of entailment for each pair of a text's index and a class's index."""

LEAST_LOG_ODDS, MOST_LOG_ODDS = -7, 5
_CHANCE_FIT = 0.4
"""The best of n classes scores about this times log(n) higher by chance, which `fit` subtracts."""


def log_odds(probabilities: Mapping[Label, float]) -> float:
    """The mean of two log odds of entailment: against all else, and against contradiction."""
    entailment = probabilities[Label.ENTAILMENT]
    rest = 1 - entailment
    shares = (entailment, rest, probabilities.get(Label.CONTRADICTION, rest))
    entailment, rest, contradiction = (math.log(max(share, 1e-9)) for share in shares)
    return min(max(entailment - (rest + contradiction) / 2, LEAST_LOG_ODDS), MOST_LOG_ODDS)


def read_shortlists(similarities: Floats, judge: Judge, scoring: Scoring, shortlist: int) -> Floats:
    """Return the weighted sum for each text and class, reading only the classes that can win.

    The judge reads a text's classes in order of similarity. It stops after `shortlist` of them, or
    when the next could not win even with the highest log odds. An unread class gets the lowest log
    odds of those that were read, and at most 0, so it cannot overtake them.
    """
    sums = scoring.similarity * similarities
    odds = np.full(sums.shape, np.nan)
    best = np.full(len(sums), -np.inf)
    texts = np.arange(len(sums))
    for classes in np.argsort(-similarities, axis=1, kind="stable").T[:shortlist]:
        can_win = sums[texts, classes] + scoring.entailment * MOST_LOG_ODDS >= best
        if not can_win.any():
            break
        cells = texts[can_win], classes[can_win]
        odds[cells] = judge(list(zip(*(each.tolist() for each in cells), strict=True)))
        best[can_win] = np.maximum(best[can_win], sums[cells] + scoring.entailment * odds[cells])
    unread = np.minimum(np.nanmin(odds, axis=1, keepdims=True), 0)
    return np.asarray(sums + scoring.entailment * np.where(np.isnan(odds), unread, odds))


def read_all(similarities: Floats, judge: Judge, scoring: Scoring) -> Floats:
    """Return the weighted sum for each text and class, none of which depends on another class."""
    texts, classes = similarities.shape
    cells = [(text, at) for text in range(texts) for at in range(classes)]
    odds = np.reshape(judge(cells), similarities.shape)
    return np.asarray(scoring.similarity * similarities + scoring.entailment * odds)


def classification(name: str, sums: Floats, choice: Choice, scoring: Scoring) -> Classification:
    if choice.multi:
        scores = expit(sums + scoring.bias)
        fit = float(scores.max())
        order = np.argsort(-scores, kind="stable")
        chosen = order[scores[order] >= choice.threshold].tolist()
    else:
        scores = softmax(sums)
        fit = float(expit(sums.max() + scoring.bias - _CHANCE_FIT * math.log(len(sums))))
        chosen = [int(sums.argmax())] if fit >= choice.threshold else []
    by_class = dict(zip(choice.names, scores.tolist(), strict=True))
    labels = tuple(choice.names[at] for at in chosen)
    return Classification(name, labels, by_class, fit, choice.multi)


def of_empty_text(name: str, choice: Choice) -> Classification:
    """An empty text fits no class, whatever the threshold."""
    score = 0.0 if choice.multi else 1 / len(choice.names)
    return Classification(name, (), dict.fromkeys(choice.names, score), 0.0, choice.multi)
