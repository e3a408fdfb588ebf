"""Classifications and their metrics, for the terminal."""

import sys
from contextlib import redirect_stdout

from rich.text import Text

from eop_py.classifying.evaluation import ClassificationMetrics
from eop_py.classifying.results import Classification
from eop_py.cli.terminal import escape_controls, show, show_json, table
from eop_py.core.pairs import normalise

_SHOWN_CHARACTERS = 80


def show_classification(result: Classification, text: str) -> None:
    """Print the id, each label with its score, and the start of the text, between tabs."""
    labels = ", ".join(f"{name} {result.scores[name]:.0%}" for name in result.labels)
    text = normalise(text)
    start = text if len(text) <= _SHOWN_CHARACTERS else f"{text[: _SHOWN_CHARACTERS - 1]}…"
    print(escape_controls("\t".join([normalise(result.id), labels or "(no class)", start])))


def show_metrics(metrics: ClassificationMetrics, *, as_json: bool, to_stderr: bool) -> None:
    with redirect_stdout(sys.stderr if to_stderr else sys.stdout):
        if as_json:
            show_json(metrics.to_dict())
            return
        low, high = metrics.interval
        classes = table("class", "precision", "recall", "F1", "texts", numbers_from=1)
        for name, scored in metrics.per_label.items():
            shares = (f"{share:.1%}" for share in (scored.precision, scored.recall, scored.f1))
            classes.add_row(Text(escape_controls(name)), *shares, f"{scored.support:,}")
        show(
            "",
            classes,
            "",
            f"Accuracy           {metrics.accuracy:.1%}  "
            f"(95% interval {low:.1%} to {high:.1%}, {metrics.texts:,} texts)",
            f"Majority baseline  {metrics.majority_baseline:.1%}",
            f"F1                 {metrics.macro_f1:.1%} macro, {metrics.micro_f1:.1%} micro",
            f"Calibration error  {metrics.calibration_error:.3f}",
            f"Given a label      {metrics.coverage:.1%}",
        )
