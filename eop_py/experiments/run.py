"""Trains, tests and writes the results to a run's folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from eop_py.core.decision import Decision
from eop_py.core.explanation import Explanation
from eop_py.core.metrics import score
from eop_py.core.pairs import AnalysedPair, Pair
from eop_py.experiments.run_folder import MODEL, drafting, write_results
from eop_py.io.writing import Inputs
from eop_py.report.results import Results
from eop_py.report.run_report import run_report
from eop_py.runtime.recognizer import Recognizer
from eop_py.runtime.signature import data_checksum, sign
from eop_py.system.errors import EopError
from eop_py.system.progress_bars import progress

_MOST_KEPT = 20_000
EXPLAINED_ERRORS = 25


def run(
    recognizer: Recognizer,
    training: Sequence[Pair],
    test: Sequence[Pair],
    folder: Path,
    *,
    explain_errors: int = EXPLAINED_ERRORS,
    force: bool = False,
    inputs: Inputs = (),
) -> Results:
    """Train on `training`, test on `test`, and write the model and results to `folder`.

    An earlier run in `folder` is replaced only once everything new has been written. The report
    explains the `explain_errors` most confident errors. `force` and `inputs` are as for `Output`.
    """
    with drafting(folder, force=force, inputs=inputs) as draft:
        recognizer.fit(training).save(draft / MODEL)
        # Keeping the analyses avoids parsing again to explain errors. Streaming needs less memory
        # and uses more workers.
        streamed = len(test) > _MOST_KEPT or recognizer.workers.scheduler
        analysed = None if streamed else recognizer.analyse(test)
        with progress("Deciding"):
            decisions = recognizer.predict(test, analysed=analysed)
        labelled = any(pair.label for pair in test)
        data = {"train": training, "test": test}
        results = Results(
            test,
            decisions,
            score(zip(test, decisions, strict=True)) if labelled else None,
            sign(recognizer, **{role: data_checksum(p) for role, p in data.items() if p}),
        )
        explained = _explained(recognizer, results, analysed, explain_errors)
        report = run_report(
            folder.resolve().name,
            _about(recognizer, training, test),
            replace(results, decisions=explained),
            "--explain-errors N explains more.",
        )
        write_results(draft, results, scores_of(results), report)
    return results


def scores_of(results: Results) -> dict[str, Any]:
    """Return the scores in the form that `--json` and metrics.json use."""
    scores = results.metrics.to_dict() if results.metrics else {}
    return scores | {"signature": str(results.signature)}


def _explained(
    recognizer: Recognizer, results: Results, analysed: Sequence[AnalysedPair] | None, most: int
) -> list[Decision]:
    """Return the decisions, with explanations for the first `most` that the report lists."""
    decisions = list(results.decisions)
    rows = results.listed()[:most]
    with progress("Explaining", len(rows)) as advance:
        for row in rows:
            seen = analysed[row] if analysed else recognizer.analyse([results.pairs[row]])[0]
            try:
                why = recognizer.explain(seen)
            except EopError as refusal:  # A failed explanation must not cost a finished run.
                why = Explanation(f"This decision could not be explained: {refusal}")
            decisions[row] = replace(decisions[row], explanation=why)
            advance(1)
    return decisions


def _about(recognizer: Recognizer, training: Sequence[Pair], test: Sequence[Pair]) -> str:
    learnt = sum(pair.label is not None for pair in training)
    trained = f"trained on {learnt:,} pairs and " if recognizer.eda.needs_training else ""
    tested = f"tested on {len(test):,} pairs" if test else "not tested"
    unlabelled = sum(pair.label is None for pair in test)
    unscored = f", of which {unlabelled:,} have no gold label" if unlabelled else ""
    return f"The EDA {recognizer.config.eda.type}, {trained}{tested}{unscored}."
