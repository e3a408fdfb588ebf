"""What `eop evaluate` and `eop run` do with a checker."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from eop_py.checking.case_files import stream_cases
from eop_py.checking.cases import Case
from eop_py.checking.checker import Checker
from eop_py.checking.evaluation import CheckMetrics, as_decision, as_pair, balanced_accuracy
from eop_py.checking.results import CheckResult
from eop_py.cli import flags
from eop_py.cli.scores import show_signature
from eop_py.cli.terminal import show, show_json, table
from eop_py.core.labels import Label
from eop_py.experiments.run_folder import MODEL, REPORT, drafting, write_results
from eop_py.io.writing import Inputs
from eop_py.report.results import Results
from eop_py.report.run_report import run_report
from eop_py.runtime.recognizer import Recognizer
from eop_py.runtime.signature import DataChecksum, Signature, data_checksum, sign
from eop_py.system.errors import EopError
from eop_py.system.progress_bars import progress

log = logging.getLogger(__name__)


def evaluate_checker(
    recognizer: Recognizer, file: str, layout: flags.Layout, trained: dict[str, str], as_json: bool
) -> None:
    seen = DataChecksum()

    def cases() -> Iterator[Case]:
        for case in stream_cases(file, **layout.options(recognizer.config.data)):
            seen.add(as_pair(case))
            yield case

    metrics = CheckMetrics.of(_checked(Checker(recognizer), cases()))
    _show(metrics, sign(recognizer, **trained, test=str(seen)), as_json)


def run_checker(
    recognizer: Recognizer,
    train: Sequence[str],
    test: Sequence[str],
    layout: flags.Layout,
    folder: Path,
    *,
    force: bool,
    inputs: Inputs,
    as_json: bool,
) -> None:
    """Train the head, test it, and write a run's folder in which each answer is one pair."""
    if not (train or test):
        raise EopError(
            "Give labelled answers: --train FILE to train the head, --test FILE to score it."
        )
    options = layout.options(recognizer.config.data)
    training, testing = (
        [case for file in files for case in stream_cases(file, **options)]
        for files in (train, test)
    )
    checker = Checker(recognizer)
    with drafting(folder, force=force, inputs=inputs) as draft:
        (checker.fit(training) if training else checker).save(draft / MODEL)
        checked = list(_checked(checker, testing))
        labelled = any(case.supported is not None for case in testing)
        metrics = CheckMetrics.of(checked) if labelled else None
        roles = {"train": training, "test": testing}
        signature = sign(
            recognizer,
            **{role: data_checksum(map(as_pair, cases)) for role, cases in roles.items() if cases},
        )
        decisions = [as_decision(result) for _, result in checked]
        results = Results(
            list(map(as_pair, testing)), decisions, metrics.answers if metrics else None, signature
        )
        about = (
            f"A checker, trained on {len(training):,} answers and tested on {len(testing):,}. "
            "Entailment means that an answer is supported."
        )
        report = run_report(folder.resolve().name, about, results, "")
        plain = [replace(decision, explanation=None) for decision in decisions]
        scores = (metrics.to_dict() if metrics else {}) | {"signature": str(signature)}
        write_results(draft, replace(results, decisions=plain), scores, report)
    if metrics:
        _show(metrics, signature, as_json)
    elif as_json:
        show_json(scores)
    log.info("Wrote %s. Open %s in a browser.", folder, folder / REPORT)


def _checked(checker: Checker, cases: Iterable[Case]) -> Iterator[tuple[Case, CheckResult]]:
    with progress("Checking") as advance:
        for result in checker.stream(cases):
            advance(1)
            yield result


def _show(metrics: CheckMetrics, signature: Signature, as_json: bool) -> None:
    if as_json:
        show_json(metrics.to_dict() | {"signature": str(signature)})
        return
    columns = ("count", "accuracy", "balanced", "precision", "recall", "F1", "ROC AUC")
    rows = table("", *columns, numbers_from=1)
    for name, scored in {"answers": metrics.answers, "claims": metrics.claims}.items():
        if scored:
            flagged = scored.per_label[Label.NON_ENTAILMENT]
            figures = (
                scored.accuracy,
                balanced_accuracy(scored),
                flagged.precision,
                flagged.recall,
                flagged.f1,
            )
            area = "" if scored.roc_auc is None else f"{scored.roc_auc:.3f}"
            rows.add_row(name, f"{scored.pairs:,}", *(f"{each:.1%}" for each in figures), area)
    show(rows, "", "Precision, recall and F1 are those of finding what is not supported.")
    show_signature(signature)
