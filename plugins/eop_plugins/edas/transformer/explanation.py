"""Names the claim that decided a pair, and the sentences and words that mattered."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from eop_plugins.edas.transformer.reading import Reading
from eop_plugins.edas.transformer.telling_words import (
    LEAST_WEIGHT,
    Excerpt,
    Probability,
    telling_words,
)
from eop_py import AnalysedPair, Decision, Evidence, Explanation, Label, Probabilities, has_words
from eop_py.toolkit.arrays import Floats
from eop_py.toolkit.documents import Offsets, content_terms, split_sentences

_GAP = " [...] "
_VERBS = {
    Label.ENTAILMENT: "supports",
    Label.CONTRADICTION: "contradicts",
    Label.NEUTRAL: "neither supports nor contradicts",
    Label.NON_ENTAILMENT: "does not support",
}


def explain(
    pair: AnalysedPair,
    readings: Sequence[Reading],
    deciding: int,
    verdicts: Sequence[Decision],
    predict: Callable[[Sequence[AnalysedPair]], Probabilities],
    labels: Sequence[Label],
    language: str,
) -> Explanation:
    """The evidence narrows down from the passage that was read to its sentences and its words."""
    reading, verdict = readings[deciding], verdicts[deciding]
    claim = Excerpt(pair.hypothesis, [reading.claim])

    def probability(variants: Sequence[tuple[str, str]], label: Label = verdict.label) -> Floats:
        rows = predict([replace(pair, text=t, hypothesis=h, memo={}) for t, h in variants])
        return rows[:, labels.index(label)]

    def for_words(variants: Sequence[tuple[str, str]]) -> Floats:
        """The probability to weigh words by. For neutral, it is that of the claim not following."""
        if verdict.label is Label.NEUTRAL:
            return 1 - probability(variants, Label.ENTAILMENT)
        return probability(variants)

    runs = _runs(pair.text, reading.passage)
    places = [
        (start + first, start + last)
        for start, end in runs
        for first, last in split_sentences(pair.text[start:end], language)
    ]
    passage = _passage(Excerpt(pair.text, runs), claim, verdict, probability)
    is_whole = passage.weight is None
    sentences, key = [], Excerpt(pair.text, runs)
    if len(places) > 1:
        sentences = _sentences(Excerpt(pair.text, places), claim, verdict, probability, language)
        marked = [item.text[0] for item in sentences if not item.background]
        key = Excerpt(pair.text, sorted(marked) or runs)
    # Words are weighed in the key sentences alone, so those must give the label by themselves.
    holds = not sentences or probability([(key.without(), claim.without())])[0] > 0.5
    words = telling_words(key, claim, for_words, language) if holds else []
    has_narrower = any(not item.background for item in sentences) or (is_whole and bool(words))
    claims = _claims(pair, readings, verdicts, deciding) if len(readings) > 1 else []
    summary = _summary(claim, verdicts, deciding)
    if not is_whole:
        summary += " The text was too long to read whole, so the parts that bear on this were read."
    passage = replace(passage, background=has_narrower)
    return Explanation(summary, (passage, *sentences, *words, *claims))


def _summary(claim: Excerpt, verdicts: Sequence[Decision], deciding: int) -> str:
    label, count = verdicts[deciding].label, len(verdicts)
    if count == 1:
        return f"The text {_VERBS[label]} the hypothesis."
    named = f"sentence {deciding + 1} of {count}"
    quoted = claim.quoted(claim.sentences)
    failed = sum(verdict.label is not Label.ENTAILMENT for verdict in verdicts)
    if not failed:
        return f"The text supports each sentence. The least certain is {named}: {quoted}"
    summary = f"The text {_VERBS[label]} {named}: {quoted}"
    others = failed - (label is not Label.ENTAILMENT)
    return f"{summary} It does not support {others} more." if others else summary


def _passage(
    passage: Excerpt, claim: Excerpt, verdict: Decision, probability: Probability
) -> Evidence:
    """The passage as evidence, weighed against reading the rest of the text in its place."""
    text, runs = passage
    rest = Excerpt(text, [(0, len(text))]).without(runs)
    weight = None
    if has_words(rest):
        weight = verdict.confidence - float(probability([(rest, claim.without())])[0])
    quoted = _GAP.join(text[start:end] for start, end in runs)
    return Evidence(quoted, weight, "passage", None, tuple(runs), tuple(claim.sentences))


def _sentences(
    passage: Excerpt, claim: Excerpt, verdict: Decision, probability: Probability, language: str
) -> list[Evidence]:
    """A sentence's weight is what the label loses when the passage is read without it."""
    text, places = passage
    claimed, claim_place = claim.without(), tuple(claim.sentences)
    sentences = [text[start:end] for start, end in places]
    weights = verdict.confidence - probability([(passage.without([at]), claimed) for at in places])
    least = max(LEAST_WEIGHT, weights.max() / 2)
    evidence = [
        Evidence(
            sentences[at],
            float(weights[at]),
            "sentence",
            text=(places[at],),
            hypothesis=claim_place,
            background=bool(weights[at] < least),
        )
        for at in np.argsort(-weights, kind="stable")
    ]
    # No sentence has weight if the text makes the claim twice, or not at all.
    if weights.max() < least:
        wanted = set(content_terms(claimed, language))
        shared = [len(wanted.intersection(content_terms(each, language))) for each in sentences]
        if shared[at := int(np.argmax(shared))]:
            evidence.append(
                Evidence(sentences[at], None, "closest sentence", None, (places[at],), claim_place)
            )
    return evidence


def _claims(
    pair: AnalysedPair, readings: Sequence[Reading], verdicts: Sequence[Decision], deciding: int
) -> list[Evidence]:
    return [
        Evidence(
            f"{verdict.label} ({verdict.confidence:.0%}): {pair.hypothesis[slice(*reading.claim)]}",
            kind="claim",
            hypothesis=(reading.claim,),
            background=verdict.label is Label.ENTAILMENT and at != deciding,
        )
        for at, (reading, verdict) in enumerate(zip(readings, verdicts, strict=True))
    ]


def _runs(text: str, places: Sequence[Offsets]) -> list[Offsets]:
    """Joins the places that have only white space between them."""
    runs: list[Offsets] = []
    for start, end in places:
        touches = runs and not text[runs[-1][1] : start].strip()
        runs.append((runs.pop()[0] if touches else start, end))
    return runs
