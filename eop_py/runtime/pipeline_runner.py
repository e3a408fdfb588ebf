"""Runs a pipeline once for each distinct text that the cache has not seen."""

from collections.abc import Sequence
from functools import cached_property, partial

from eop_py import __version__
from eop_py.contracts.pipeline import Pipeline
from eop_py.core.analysis import Analysis, Layer
from eop_py.core.pairs import AnalysedPair, Pair, normalise
from eop_py.runtime.analysis_cache import AnalysisCache
from eop_py.runtime.parallel import Task, Workers
from eop_py.runtime.source_code import code_checksum
from eop_py.system.batching import batches
from eop_py.system.progress_bars import progress

WARM_UP_PAIR = Pair("A dog runs in the park.", "An animal moves.")
"""A pair that any working model accepts. It warms models up, and tests whether they work at all."""

_BATCH_CHARACTERS = 30_000


class PipelineRunner:
    def __init__(self, pipeline: Pipeline | None, layers: frozenset[Layer]) -> None:
        self.pipeline = pipeline
        self.layers = layers
        if pipeline:
            parse = partial(_parse, pipeline, layers)
            self._parsing = Task(parse, multicore=pipeline.multicore)

    def analyse(
        self, pairs: Sequence[Pair], workers: Workers | None = None, *, cache: bool = True
    ) -> list[AnalysedPair]:
        """Analyse the pairs, in this process unless `workers` is given.

        With `cache=False`, no text is written to disk.
        """
        sides = [(normalise(pair.text), normalise(pair.hypothesis)) for pair in pairs]
        texts = list(dict.fromkeys(text for side in sides for text in side))
        found = self._analyses(texts, workers or Workers(1), cache)
        return [
            AnalysedPair(text, hypothesis, found[text], found[hypothesis], pair.extra)
            for pair, (text, hypothesis) in zip(pairs, sides, strict=True)
        ]

    def _analyses(self, texts: list[str], workers: Workers, cache: bool) -> dict[str, Analysis]:
        if self.pipeline is None:
            return dict.fromkeys(texts, Analysis())
        found = self._cache.get(texts) if cache else {}
        missing = [text for text in texts if text not in found]
        if missing:
            with progress("Parsing", len(missing)) as advance:
                work = batches(missing, _BATCH_CHARACTERS, len)
                for fresh in workers.stream(self._parsing, work, [WARM_UP_PAIR.text]):
                    if cache:
                        self._cache.put(fresh)
                    found |= fresh
                    advance(len(fresh))
        return found

    @cached_property
    def _cache(self) -> AnalysisCache:
        assert self.pipeline
        made_by = (__version__, self.pipeline.context.language, self.pipeline.fingerprint())
        code = code_checksum(type(self.pipeline))
        return AnalysisCache(repr((made_by, code, sorted(self.layers))))


def _parse(pipeline: Pipeline, layers: frozenset[Layer], texts: list[str]) -> dict[str, Analysis]:
    return dict(zip(texts, pipeline.analyse(texts, layers), strict=True))
