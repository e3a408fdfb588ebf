"""A run's `report.html`."""

from typing import Any

from eop_py.config.yaml_format import dump_yaml
from eop_py.core.labels import express
from eop_py.report.breakdown import break_down
from eop_py.report.pages import DECISION_VIEW, SEARCH, assets, page, render
from eop_py.report.plots import calibration_plot
from eop_py.report.results import Results

_LONGEST_TEXT = 2000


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
        probabilities = {
            label: round(probability, 6) for label, probability in decision.probabilities.items()
        }
        return {
            "row": row,
            "sides": [texts.setdefault(side, len(texts)) for side in sides],
            "gold": pair.label and express(pair.label, labels),
            "guess": express(decision.label, labels),
            "groups": [breakdown.group_of[place[row]] for breakdown in breakdowns],
            "decision": decision.to_dict() | {"probabilities": probabilities},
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
    files = [*DECISION_VIEW, *SEARCH, *assets(__file__, "report.css", "report.js")]
    return page(title, body, files, {"entries": entries, "texts": list(texts)})


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
