"""Metrics as tables for the terminal."""

from rich.text import Text

from eop_py.cli.terminal import show, table
from eop_py.core.labels import Label
from eop_py.core.metrics import Metrics
from eop_py.experiments.significance import Difference
from eop_py.runtime.signature import Signature

LABEL_COLOURS = {
    Label.ENTAILMENT: "green",
    Label.CONTRADICTION: "red",
    Label.NEUTRAL: "blue",
    Label.NON_ENTAILMENT: "yellow",
}
OVER_PAIRS = ("points", "95% interval", "won", "lost", "p")
OVER_FOLDS = ("points", "folds won", "lost", "p")


def label_text(label: Label, *, bold: bool = False) -> Text:
    return Text.assemble((label, f"{'bold ' if bold else ''}{LABEL_COLOURS[label]}"))


def bar(share: float, colour: str, width: int = 24) -> Text:
    whole, eighths = divmod(round(share * width * 8), 8)
    return Text("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), colour)


def show_metrics(metrics: Metrics) -> None:
    low, high = metrics.interval
    show(
        f"Accuracy           {metrics.accuracy:.1%}  "
        f"(95% interval {low:.1%} to {high:.1%}, {metrics.pairs:,} pairs)",
        f"Majority baseline  {metrics.majority_baseline:.1%}",
        f"Calibration error  {metrics.calibration_error:.3f}",
    )
    if metrics.coverage < 1:
        right = f", and {metrics.answered_accuracy or 0:.1%} of those are right"
        show(f"Answered           {metrics.coverage:.1%}{right if metrics.coverage else ''}")
    if metrics.note:
        show(metrics.note)
    show_labels(metrics)


def show_labels(metrics: Metrics) -> None:
    """Each label's scores, and the confusion matrix."""
    labels = table("label", "precision", "recall", "F1", "pairs", numbers_from=1)
    for label, scored in metrics.per_label.items():
        shares = (f"{share:.1%}" for share in (scored.precision, scored.recall, scored.f1))
        labels.add_row(label_text(label), *shares, f"{scored.support:,}")
    confusion = table("gold \\ predicted", *metrics.confusion, numbers_from=1)
    for gold, row in metrics.confusion.items():
        counts = (Text(f"{row[guess]:,}", "bold" if guess is gold else "") for guess in row)
        confusion.add_row(label_text(gold), *counts)
    show("", labels, "", confusion)


def show_signature(signature: Signature) -> None:
    show("", f"Signature  {signature}")


def paired_cells(difference: Difference) -> tuple[str | Text, ...]:
    """Return the cells for the columns `OVER_PAIRS` or `OVER_FOLDS`."""
    interval = [" to ".join(map(_points, difference.interval))] if difference.interval else []
    counts = (f"{count:,}" for count in (difference.wins, difference.losses))
    return _points(difference.gain), *interval, *counts, _p_text(difference.p_value)


def _points(gain: float) -> str:
    """A difference between accuracies, in percentage points."""
    return f"{100 * gain:+z.2f}"


def _p_text(p_value: float) -> Text:
    return Text("<0.001" if p_value < 0.001 else f"{p_value:.3f}", "bold" if p_value < 0.05 else "")
