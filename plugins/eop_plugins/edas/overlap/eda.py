"""The overlap EDA: measures of coverage as a classifier's features."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from eop_plugins.edas.overlap.matching import Matching, match
from eop_plugins.edas.overlap.measures import MEASURES, OFF_BY_DEFAULT, Name, Score, resource_scores
from eop_py import AnalysedPair, Evidence, Explanation, Layer, OneOrMore
from eop_py.toolkit.features import FeatureEDA, FeatureOptions, Features, most_telling_first
from eop_py.toolkit.phrases import Phrase

_WORDS_SHOWN = 8


class OverlapOptions(FeatureOptions):
    measures: Annotated[tuple[Name, ...], OneOrMore, Field(min_length=1)] = tuple(
        name for name in MEASURES if name not in OFF_BY_DEFAULT
    )
    """What is compared. Only `names` needs entities, so the pipeline is quicker without it.
    `similarity`, `tagged_triples`, `qualifiers` and `quantities` are off by default."""
    collapse_relations: bool | tuple[str, ...] = True
    """One score for all of a resource's entailing relations, or else one for each. A list, such as
    `[WordNet]`, names the resources that get one score."""


class Overlap(FeatureEDA):
    options: OverlapOptions

    @property
    def needs(self) -> frozenset[Layer]:
        return frozenset({Layer.LEMMAS, *(MEASURES[name].needs for name in self.options.measures)})

    def features(self, pairs: Sequence[AnalysedPair]) -> Iterator[Features]:
        for matching in match(pairs, self.context.knowledge):
            yield _features(self._scores(matching))

    def explain(self, pair: AnalysedPair) -> Explanation:
        matching = next(match([pair], self.context.knowledge))
        scores = self._scores(matching)
        telling = [score for score in scores if score.value]
        effects = self.effects(_features(scores), [[score.name] for score in telling])
        evidence = [_evidence(pair, *weighed) for weighed in zip(telling, effects, strict=True)]
        covered = sum(bool(cover.found) for cover in matching.covers.values())
        return Explanation(
            f"T covers {covered} of the {len(matching.covers)} content words of H.",
            (*most_telling_first(evidence), *dict.fromkeys(_links(matching))),
        )

    def _scores(self, matching: Matching) -> list[Score]:
        chosen = self.options.measures
        scores = [score for name in chosen for score in MEASURES[name].scores(matching)]
        if "relations" in chosen:
            scores += resource_scores(matching, self.options.collapse_relations)
        return scores


def _features(scores: Sequence[Score]) -> Features:
    return {score.name: float(score.value) for score in scores}


def _evidence(pair: AnalysedPair, score: Score, weight: float) -> Evidence:
    t, h = [pair.t.tokens[i] for i in score.t], [pair.h.tokens[i] for i in score.h]
    words = [token.word for token in h or t]
    shown = ", ".join(words[:_WORDS_SHOWN]) + (", …" if words[_WORDS_SHOWN:] else "")
    return Evidence(
        f"{score.name} = {score.value:.2f}" + (f" ({shown})" if shown else ""),
        weight,
        "feature",
        text=tuple((token.start, token.end) for token in t),
        hypothesis=tuple((token.start, token.end) for token in h),
    )


def _links(matching: Matching) -> Iterator[Evidence]:
    """Yields the relation or similar spelling that links each word of H that T lacks."""
    for index, cover in matching.covers.items():
        found = [] if cover.same else cover.found
        related = [each for each in cover.related if not found or each.t.head == found[0]]
        if related:
            t, h, source = related[0].t, related[0].h, str(related[0].relation)
        elif found:
            t, h = Phrase.of(matching.t, found[0]), Phrase.of(matching.h, index)
            source = "similar spelling"
        else:
            continue
        yield Evidence(
            f"{t.quote(matching.t)} → {h.quote(matching.h)}",
            kind="link",
            source=source,
            text=t.places(matching.t),
            hypothesis=h.places(matching.h),
        )
