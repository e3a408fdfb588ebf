"""The two result files of the Java EOP's runner, in its layouts."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from eop_py.core.decision import Decision
from eop_py.core.labels import Label, common_labels, express
from eop_py.core.pairs import Pair, normalise
from eop_py.io.writing import Output
from eop_py.system.errors import EopError

_NAMES = {
    Label.NON_ENTAILMENT: "NonEntailment",
    Label.NEUTRAL: "Unknown",
    Label.CONTRADICTION: "Contradiction",
    Label.ENTAILMENT: "Entailment",
}
_LABELS = {name.upper(): label for label, name in _NAMES.items()}
_NO_GOLD = "NULL"
RESULTS = "the runner's results"
REPORT = "the runner's report"


def result_line(pair: Pair, decision: Decision) -> str:
    gold = _NAMES[pair.label].upper() if pair.label else _NO_GOLD.lower()
    return f"{normalise(decision.id)}\t{gold}\t{_NAMES[decision.label]}\t{decision.confidence}"


def write_results(decided: Iterable[tuple[Pair, Decision]], output: Output) -> None:
    output.write_text("".join(f"{result_line(pair, decision)}\n" for pair, decision in decided))


def remove_report(results: Path) -> None:
    """Remove the report on earlier results, unless it is the user's own file."""
    stale = Output(report_of(results), REPORT)
    if stale.path.is_file() and stale.is_replaceable():
        stale.path.unlink()


def report_of(results: Path) -> Path:
    return results.with_name(f"{results.name}_report.xml")


def write_report(results: Path, output: Output) -> tuple[int, int]:
    """Score a results file and write the report. Return the counts of right and scored pairs."""
    outcomes = _outcomes(results)
    labels = common_labels(label for outcome in outcomes for label in outcome)
    scored = [(express(gold, labels), express(guess, labels)) for gold, guess in outcomes]
    root, total = ElementTree.Element("results"), Counter[str]()
    for label in (label for label in _NAMES if label in labels):
        table = Counter(
            ("T" if (gold is label) == (guess is label) else "F") + ("P" if guess is label else "N")
            for gold, guess in scored
        )
        total += table
        element = ElementTree.SubElement(root, "label", id=_NAMES[label].upper())
        _add_scores(element, table, (table["TP"] + table["TN"]) / len(scored), "F1")
    _add_scores(root, total, total["TP"] / len(scored), "F1micro")
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode").replace(" />", "/>")
    output.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n')
    return total["TP"], len(scored)


def _outcomes(results: Path) -> list[tuple[Label, Label]]:
    """The gold label and the decision of each line that has both."""
    outcomes = []
    for number, line in enumerate(results.read_text("utf-8", "replace").split("\n"), 1):
        if not line.strip():
            continue
        cells = line.upper().split("\t")
        if len(cells) != 4 or cells[1] not in (*_LABELS, _NO_GOLD) or cells[2] not in _LABELS:
            raise EopError(
                f"{results}, line {number}: expected an id, the gold label, the decision and its "
                f"confidence, with tabs between. The labels are {', '.join(_NAMES.values())}."
            )
        if cells[1] != _NO_GOLD:
            outcomes.append((_LABELS[cells[1]], _LABELS[cells[2]]))
    if not outcomes:
        raise EopError(f"No pair in {results} has a gold label to score. Leave out -score.")
    return outcomes


def _add_scores(parent: ElementTree.Element, table: Counter[str], accuracy: float, f1: str) -> None:
    hits, wrong, missed = table["TP"], table["FP"], table["FN"]
    shares = {
        "Accuracy": accuracy,
        "Precision": hits / max(hits + wrong, 1),
        "Recall": hits / max(hits + missed, 1),
        f1: 2 * hits / max(2 * hits + wrong + missed, 1),
    }
    for name, share in shares.items():
        ElementTree.SubElement(parent, name).text = f"{100 * share:.3f}"
    cells = {cell: str(table[cell]) for cell in ("FN", "FP", "TN", "TP")}
    ElementTree.SubElement(parent, "ContingencyTable", cells)
