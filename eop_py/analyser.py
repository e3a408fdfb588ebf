"""Runs a pipeline once for each distinct text that the cache has not seen."""

from collections.abc import Sequence
from functools import cached_property

from eop_py import __version__
from eop_py.analysis import Analysis, Layer
from eop_py.analysis_cache import AnalysisCache
from eop_py.batching import batches
from eop_py.contracts.pipeline import Pipeline
from eop_py.pairs import AnalysedPair, Pair, normalise
from eop_py.progress_bars import progress

_BATCH_CHARACTERS = 50_000


class Analyser:
    def __init__(self, pipeline: Pipeline | None, layers: frozenset[Layer]) -> None:
        self.pipeline = pipeline
        self.layers = layers

    def analyse(self, pairs: Sequence[Pair]) -> list[AnalysedPair]:
        sides = [(normalise(pair.text), normalise(pair.hypothesis)) for pair in pairs]
        found = self._analyses(list(dict.fromkeys(text for side in sides for text in side)))
        return [
            AnalysedPair(text, hypothesis, found[text], found[hypothesis], pair.extra)
            for pair, (text, hypothesis) in zip(pairs, sides, strict=True)
        ]

    def _analyses(self, texts: list[str]) -> dict[str, Analysis]:
        if self.pipeline is None:
            return dict.fromkeys(texts, Analysis())
        found = self._cache.get(texts)
        missing = [text for text in texts if text not in found]
        if missing:
            with progress("Parsing", len(missing)) as advance:
                for batch in batches(missing, _BATCH_CHARACTERS, len):
                    fresh = dict(zip(batch, self.pipeline.analyse(batch, self.layers), strict=True))
                    self._cache.put(fresh)
                    found |= fresh
                    advance(len(batch))
        return found

    @cached_property
    def _cache(self) -> AnalysisCache:
        assert self.pipeline
        made_by = (__version__, self.pipeline.context.language, self.pipeline.fingerprint())
        return AnalysisCache(repr((made_by, sorted(self.layers))))
