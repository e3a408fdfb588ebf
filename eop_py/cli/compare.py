"""`eop compare`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators
from rich.text import Text

from eop_py.cli import flags
from eop_py.cli.decisions import one_line
from eop_py.cli.scores import OVER_FOLDS, OVER_PAIRS, paired_cells
from eop_py.cli.terminal import shortened, show, show_json, table
from eop_py.experiments.comparison import Comparison, compare
from eop_py.system.files import expanded

_LONGEST_TEXT = 200


def command(
    *runs: Annotated[Path, Parameter(help="Run folders, each compared with the first.")],
    pairs: Annotated[
        int,
        Parameter(
            validator=validators.Number(gte=0),
            help="Show this many of the pairs on which the runs differ. --json gives all.",
        ),
    ] = 10,
    as_json: flags.Json = False,
) -> None:
    result = compare(list(map(expanded, runs)))
    if as_json:
        show_json(asdict(result))
        return
    rows = table(
        "", "run", "accuracy", *(OVER_FOLDS if result.folds else OVER_PAIRS), numbers_from=2
    )
    for number, run in enumerate(result.runs, 1):
        cells = paired_cells(run.difference) if run.difference else ()
        rows.add_row(f"#{number}", one_line(run.name), f"{run.accuracy:.2%}", *cells)
    test = (
        f"the sign test over {result.folds} folds"
        if result.folds
        else f"McNemar's exact test over {result.pairs:,} pairs, with a paired bootstrap interval"
    )
    show(rows, "", f"Each run against #1, by {test}.", *filter(None, [result.note]))
    show(f"The runs differ on {len(result.disagreements):,} of {result.pairs:,} pairs.")
    if result.disagreements[:pairs]:
        _show_disagreements(result, pairs)


def _show_disagreements(result: Comparison, most: int) -> None:
    rows = table("id", "pair", "gold", *(f"#{n}" for n in range(1, len(result.runs) + 1)))
    rows.leading = 1
    for pair in result.disagreements[:most]:
        text, hypothesis = (shortened(side, _LONGEST_TEXT) for side in (pair.text, pair.hypothesis))
        said = [
            Text(f"✓ {label}", "green") if label is pair.gold else Text(f"✗ {label}", "red")
            for label in pair.labels
        ]
        rows.add_row(one_line(pair.id), f"T  {text}\nH  {hypothesis}", pair.gold, *said)
    show("", rows)
    if rest := len(result.disagreements[most:]):
        show(f"… and {rest:,} more, which --pairs N or --json gives")
