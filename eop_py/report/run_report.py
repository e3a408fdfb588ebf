"""A run's `report.html`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from eop_py.config.yaml_format import dump_yaml
from eop_py.decision import Decision
from eop_py.labels import express
from eop_py.metrics import Metrics
from eop_py.pairs import Pair
from eop_py.report.breakdown import break_down
from eop_py.report.pages import asset, page, render
from eop_py.report.plots import calibration_plot
from eop_py.signature import Signature

_LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Results:
    pairs: Sequence[Pair]
    decisions: Sequence[Decision]
    metrics: Metrics | None
    """None if no pair has a gold label."""
    signature: Signature

    def listed(self) -> list[int]:
        """The rows that the report lists, surest first: the errors, or all if none is scored."""
        rows = [row for row in range(len(self.pairs)) if not self.metrics or self._wrong(row)]
        return sorted(rows, key=lambda row: -self.decisions[row].confidence)

    def _wrong(self, row: int) -> bool:
        gold, guess = self.pairs[row].label, self.decisions[row].label
        labels = tuple(self.metrics.confusion) if self.metrics else ()
        return gold is not None and express(gold, labels) is not express(guess, labels)


def run_report(title: str, about: str, results: Results, unexplained: str) -> str:
    """`unexplained` tells the reader why some listed decisions have no explanation."""
    metrics, pairs, listed = results.metrics, results.pairs, results.listed()
    scored = [row for row, pair in enumerate(pairs) if pair.label]
    wrong = set(listed)
    breakdowns = (
        break_down([pairs[row] for row in scored], [row not in wrong for row in scored])
        if metrics
        else []
    )
    place = {row: index for index, row in enumerate(scored)}
    texts: dict[str, int] = {}  # many pairs can share one long text

    def entry(row: int) -> dict[str, Any]:
        pair, decision = pairs[row], results.decisions[row]
        labels = tuple(metrics.confusion if metrics else decision.probabilities)
        sides = (_shortened(pair.text), _shortened(pair.hypothesis))
        shares = {label: round(share, 4) for label, share in decision.probabilities.items()}
        return {
            "row": row,
            "sides": [texts.setdefault(side, len(texts)) for side in sides],
            "gold": pair.label and express(pair.label, labels),
            "guess": express(decision.label, labels),
            "groups": [breakdown.group_of[place[row]] for breakdown in breakdowns],
            "decision": decision.to_dict() | {"probabilities": shares},
        }

    entries = [entry(row) for row in listed]
    body = render(
        "report.html",
        title=title,
        about=about,
        metrics=metrics,
        calibration=metrics and calibration_plot(metrics.calibration),
        breakdowns=breakdowns,
        labels=list(metrics.confusion) if metrics else sorted({e["guess"] for e in entries}),
        listed=len(listed),
        explained=sum(results.decisions[row].explanation is not None for row in listed),
        unexplained=unexplained,
        signature=results.signature,
        config=dump_yaml(results.signature.config),
    )
    return page(
        title,
        body,
        style=asset("decision.css", "report.css"),
        script=asset("decision.js", "report.js"),
        data={"entries": entries, "texts": list(texts)},
    )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
