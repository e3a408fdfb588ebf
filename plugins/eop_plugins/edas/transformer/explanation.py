"""Names the passage that decided a pair, and the sentences in it that mattered."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from eop_plugins.edas.transformer.reading import Reading
from eop_py import AnalysedPair, Decision, Evidence, Explanation, Label, Probabilities
from eop_py.toolkit.documents import Offsets, split_sentences

_GAP = " [...] "


def explain(
    pair: AnalysedPair,
    readings: Sequence[Reading],
    deciding: int,
    verdicts: Sequence[Decision],
    predict: Callable[[Sequence[AnalysedPair]], Probabilities],
    labels: Sequence[Label],
    language: str,
) -> Explanation:
    """A weight is the probability that the label loses when that piece is left out."""
    passage, claim, *_ = readings[deciding]
    label = verdicts[deciding].label
    claimed = pair.hypothesis[slice(*claim)]

    def lost(texts: Sequence[str]) -> list[float]:
        rows = predict([replace(pair, text=text, hypothesis=claimed, memo={}) for text in texts])
        return list(verdicts[deciding].confidence - rows[:, labels.index(label)])

    runs = _runs(pair.text, passage)
    edges = [0, *(edge for run in runs for edge in run), len(pair.text)]
    rest = _words(pair.text, list(zip(edges[::2], edges[1::2], strict=True)))
    weight = float(lost([rest])[0]) if any(map(str.isalnum, rest)) else None
    quoted = _GAP.join(pair.text[start:end] for start, end in runs)
    evidence = [Evidence(quoted, weight, "passage", None, tuple(runs), (claim,))]

    places = [
        (start + first, start + last)
        for start, end in runs
        for first, last in split_sentences(pair.text[start:end], language)
    ]
    if len(places) > 1:
        others = (places[:at] + places[at + 1 :] for at in range(len(places)))
        weights = np.array(lost([_words(pair.text, kept) for kept in others]))
        for at in np.argsort(-weights, kind="stable"):
            sentence = pair.text[slice(*places[at])]
            evidence.append(
                Evidence(sentence, float(weights[at]), "sentence", None, (places[at],), (claim,))
            )

    summary = "The text was read whole."
    if weight is not None:
        summary = "The text was too long to read whole, so the parts that bear on it were read."
    if len(readings) > 1:
        summary += (
            f" Of the hypothesis's {len(readings)} sentences, sentence {deciding + 1} fared worst."
        )
        for reading, verdict in zip(readings, verdicts, strict=True):
            sentence = pair.hypothesis[slice(*reading.claim)]
            said = f"{verdict.label} ({verdict.confidence:.0%}): {sentence}"
            read = tuple(_runs(pair.text, reading.passage))
            evidence.append(Evidence(said, None, "claim", None, read, (reading.claim,)))
    return Explanation(summary, tuple(evidence))


def _runs(text: str, places: Sequence[Offsets]) -> list[Offsets]:
    """Places with only a space between them become one."""
    runs: list[Offsets] = []
    for start, end in places:
        touches = runs and not text[runs[-1][1] : start].strip()
        runs.append((runs.pop()[0] if touches else start, end))
    return runs


def _words(text: str, places: Sequence[Offsets]) -> str:
    return " ".join(word for start, end in places for word in text[start:end].split())
