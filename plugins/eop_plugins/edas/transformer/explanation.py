"""Names the passage that decided a pair, and the sentences in it that mattered."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from eop_plugins.edas.transformer.reading import Window, WindowScores
from eop_plugins.edas.transformer.sentences import Offsets, sentences
from eop_py import AnalysedPair, Decision, Evidence, Explanation, Label, Probabilities
from eop_py.toolkit.arrays import Floats


def explain(
    pair: AnalysedPair,
    reading: WindowScores,
    labels: Sequence[Label],
    judge: Callable[[Sequence[Window]], Probabilities],
    predict: Callable[[Sequence[AnalysedPair]], Probabilities],
) -> Explanation:
    """A weight is the probability that the label loses when that piece is left out."""
    deciding = reading.deciding()
    probabilities = judge([deciding])[0]
    label = Decision.from_row("", labels, list(probabilities)).label

    def lost(without: Floats) -> float:
        return float((probabilities - without)[labels.index(label)])

    rest = reading.without(deciding.passage)
    weight = lost(judge([rest.deciding()])[0]) if rest.passages else None
    evidence = [_evidence(pair, "passage", deciding.passage, deciding.claim, weight)]

    start, end = deciding.passage
    passage, claim = pair.text[start:end], pair.hypothesis[slice(*deciding.claim)]
    if len(places := sentences(passage)) > 1:
        shortened = [
            f"{passage[:first]}{passage[last:].lstrip()}".strip() for first, last in places
        ]
        rows = predict([replace(pair, text=text, hypothesis=claim, memo={}) for text in shortened])
        weights = np.array([lost(row) for row in rows])
        for index in np.argsort(-weights, kind="stable"):
            place = (start + places[index][0], start + places[index][1])
            evidence.append(
                _evidence(pair, "sentence", place, deciding.claim, float(weights[index]))
            )

    if len(reading.claims) > 1:
        windows = reading.best_windows()
        for window, row in zip(windows, judge(windows), strict=True):
            verdict = Decision.from_row("", labels, list(row))
            sentence = pair.hypothesis[slice(*window.claim)]
            said = f"{verdict.label} ({verdict.confidence:.0%}): {sentence}"
            evidence.append(Evidence(said, None, "claim", None, (window.passage,), (window.claim,)))
    return Explanation(_summary(reading, deciding), tuple(evidence))


def _evidence(
    pair: AnalysedPair, kind: str, place: Offsets, claim: Offsets, weight: float | None
) -> Evidence:
    return Evidence(pair.text[slice(*place)], weight, kind, None, (place,), (claim,))


def _summary(reading: WindowScores, deciding: Window) -> str:
    passages, claims = reading.passages, reading.claims
    summary = "The text was read whole."
    if len(passages) > 1:
        number = passages.index(deciding.passage) + 1
        summary = f"The text was read in {len(passages)} passages, and passage {number} decided."
    if len(claims) > 1:
        number = claims.index(deciding.claim) + 1
        summary += f" Of the hypothesis's {len(claims)} sentences, sentence {number} fared worst."
    return summary
