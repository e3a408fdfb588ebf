"""Compares finished runs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from eop_py.core.decision import Decision
from eop_py.core.labels import Label, common_labels, express
from eop_py.core.pairs import Pair
from eop_py.experiments import run_folder
from eop_py.experiments.significance import Difference, over_folds, over_pairs, too_few
from eop_py.report.results import is_right
from eop_py.system.errors import EopError
from eop_py.system.files import checksum


@dataclass(frozen=True)
class RunScore:
    name: str
    accuracy: float
    difference: Difference | None
    """The difference from the first run."""
    signature: str


@dataclass(frozen=True)
class Disagreement:
    id: str
    text: str
    hypothesis: str
    gold: Label
    labels: list[Label]
    """What each run said."""


@dataclass(frozen=True)
class Comparison:
    pairs: int
    folds: int | None
    """The number of folds, if the runs are cross-validations."""
    runs: list[RunScore]
    disagreements: list[Disagreement]
    note: str | None


@dataclass(frozen=True)
class _Run:
    folder: Path
    decided: list[tuple[Pair, Decision]]
    """The pairs with gold labels, sorted by content, so that a file's order does not matter."""
    scores: dict[str, Any]
    folds: str | None


def compare(folders: Sequence[Path]) -> Comparison:
    """Compare each run with the first."""
    if len(folders) < 2:
        raise EopError("Give the folders of at least two runs to compare.")
    runs = [_read(folder) for folder in folders]
    first = runs[0]
    for run in runs[1:]:
        _check_comparable(first, run)
    scored = [set(map(Label, run.scores["confusion"])) for run in runs]
    labels = common_labels(set().union(*scored))
    mixed = any(not own <= set(labels) for own in scored)
    if mixed and first.folds:
        raise EopError("Some of these runs' folds were scored two-way, and some three-way.")
    right = [[is_right(pair, said, labels) for pair, said in run.decided] for run in runs]
    scores = [run.scores["fold_accuracies"] for run in runs] if first.folds else right
    test = over_folds if first.folds else over_pairs
    run_scores = [
        RunScore(
            str(run.folder),
            fmean(own),
            None if run is first else test(own, scores[0]),
            run.scores["signature"],
        )
        for run, own in zip(runs, scores, strict=True)
    ]
    notes = (
        "All are scored two-way, because some of them were." if mixed else None,
        too_few(len(scores[0]), "folds" if first.folds else "pairs"),
    )
    return Comparison(
        len(first.decided),
        len(scores[0]) if first.folds else None,
        run_scores,
        _disagreements(runs, labels),
        " ".join(filter(None, notes)) or None,
    )


def _disagreements(runs: Sequence[_Run], labels: Sequence[Label]) -> list[Disagreement]:
    found = []
    for row in zip(*(run.decided for run in runs), strict=True):
        pair, first = row[0]
        said = [express(decision.label, labels) for _, decision in row]
        if len(set(said)) > 1 and pair.label:
            gold = express(pair.label, labels)
            found.append(Disagreement(first.id, pair.text, pair.hypothesis, gold, said))
    return found


def _check_comparable(first: _Run, other: _Run) -> None:
    both = f"{first.folder} and {other.folder}"
    if [_content(pair) for pair, _ in first.decided] != [_content(p) for p, _ in other.decided]:
        counts = f"{len(first.decided):,} and {len(other.decided):,} labelled pairs"
        raise EopError(
            f"{both} were tested on different data ({counts}, not the same texts and labels), "
            "so their scores cannot be compared. Run both with the same --test."
        )
    if first.folds != other.folds:
        raise EopError(
            f"{both} were not tested on the same folds. Make both with `eop cv`, with the same "
            "--folds, --repeats, --group-by and seed."
        )


def _read(folder: Path) -> _Run:
    written = run_folder.recorded(folder)
    if written is None:
        raise EopError(f"{folder} is not a folder that `eop run` or `eop cv --output` wrote.")
    if run_folder.METRICS not in written:
        raise EopError(f"{folder} has no scores. Run it again with labelled --test data.")

    def lines(name: str) -> list[bytes]:
        if not (folder / name).is_file() or checksum(folder / name) != written.get(name):
            raise EopError(
                f"{folder / name} is missing or has changed since the run. Run it again."
            )
        return (folder / name).read_bytes().splitlines()

    pairs = [Pair(**row) for row in map(json.loads, lines(run_folder.PAIRS))]
    decisions = [
        Decision(row["id"], Label(row["label"]), row["probabilities"])
        for row in map(json.loads, lines(run_folder.PREDICTIONS))
    ]
    scores = json.loads(b"".join(lines(run_folder.METRICS)))
    decided = [(pair, said) for pair, said in zip(pairs, decisions, strict=True) if pair.label]
    decided.sort(key=lambda item: _content(item[0]))
    signed = dict(field.rpartition(":")[::2] for field in scores["signature"].split("|"))
    return _Run(folder, decided, scores, signed.get("folds"))


def _content(pair: Pair) -> tuple[str, str, str]:
    return pair.text, pair.hypothesis, str(pair.label)
