"""Trains and tests on splits of one set of pairs, each of which is analysed once."""

import logging
from collections.abc import Sequence
from functools import partial

from eop_py.config.model import Config
from eop_py.decision import Decision
from eop_py.errors import EopError
from eop_py.experiments.splits import Rows, Split
from eop_py.metrics import Metrics, score
from eop_py.pairs import AnalysedPair, Pair
from eop_py.parallel import Workers
from eop_py.progress_bars import progress
from eop_py.recognizer import Recognizer

log = logging.getLogger(__name__)


def labelled(pairs: Sequence[Pair]) -> list[Pair]:
    kept = [pair for pair in pairs if pair.label]
    if not kept:
        raise EopError("No pair has a gold label. Name its column with --columns.")
    if len(kept) < len(pairs):
        log.warning("%d pairs with no gold label are left out.", len(pairs) - len(kept))
    return kept


class Trials:
    """Features and kernel values ride on the analysed pairs, so all trials share them."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs
        self._analysed: dict[str, list[AnalysedPair]] = {}

    def decide(self, recognizer: Recognizer, splits: Sequence[Split]) -> list[list[Decision]]:
        """For each split, the decisions on its test rows by a model of its training rows."""
        analysed = self._analyse(recognizer)
        if not recognizer.eda.needs_training:
            decisions = recognizer.predict(self.pairs, analysed=analysed)
            return [[decisions[row] for row in split.test] for split in splits]
        recognizer.eda.precompute(analysed)
        trial = partial(_trial, recognizer.config, self.pairs, analysed)
        workers = recognizer.context.workers
        if workers.scheduler:
            with progress("Training on the cluster"):
                return recognizer.context.map(trial, splits)
        # Here the cores share the work inside one split, so memory stays that of a single run.
        decided = []
        with progress("Splits", len(splits)) as advance:
            for split in splits:
                decided.append(trial(split, workers))
                advance(1)
        return decided

    def score(self, rows: Rows, decisions: Sequence[Decision]) -> Metrics:
        return score(zip((self.pairs[row] for row in rows), decisions, strict=True))

    def _analyse(self, recognizer: Recognizer) -> list[AnalysedPair]:
        recognizer.prepare()
        config = recognizer.config
        parser = recognizer.pipeline and recognizer.pipeline.fingerprint()
        key = repr((config.language, parser, sorted(recognizer.eda.needs)))
        if key not in self._analysed:
            self._analysed[key] = recognizer.analyse(self.pairs)
        return self._analysed[key]


def _trial(
    config: Config,
    pairs: Sequence[Pair],
    analysed: Sequence[AnalysedPair],
    split: Split,
    workers: Workers | None = None,
) -> list[Decision]:
    """A fresh Recognizer each time, so nothing that one split learnt can reach another."""
    recognizer = Recognizer(config, workers or Workers(1))
    recognizer.fit([pairs[i] for i in split.train], analysed=[analysed[i] for i in split.train])
    return recognizer.predict(
        [pairs[i] for i in split.test], analysed=[analysed[i] for i in split.test]
    )
