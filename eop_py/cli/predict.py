"""`eop predict`."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.decisions import show_decision
from eop_py.cli.terminal import show_json
from eop_py.decision import Decision
from eop_py.errors import EopError
from eop_py.pairs import Pair
from eop_py.progress_bars import progress
from eop_py.writing import prediction_writer

Text = Annotated[str | None, Parameter(allow_leading_hyphen=True, help="One side of one pair.")]


def command(
    file: flags.Source | None = None,
    /,
    *,
    text: Text = None,
    hypothesis: Text = None,
    explain: Annotated[bool, Parameter(help="Give the evidence behind each decision.")] = False,
    output: Annotated[Path | None, Parameter(help="A .jsonl, .csv or .tsv file to write.")] = None,
    model: flags.Model = flags.NO_MODEL,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    as_json: flags.Json = False,
) -> None:
    if (text is None) != (hypothesis is None) or (file is None) == (text is None):
        raise EopError("Give either a FILE, or both --text and --hypothesis.")
    pairs: Iterable[Pair] = [] if file else [Pair(text or "", hypothesis or "")]
    recognizer = model.open()
    if file:
        pairs = layout.read([file], recognizer.config.data, gold=False)
    with _writer(output, as_json) as write, progress("Deciding") as advance:
        for _, decision in recognizer.stream(pairs, explain=explain):
            write(decision)
            advance(1)


def _writer(
    output: Path | None, as_json: bool
) -> AbstractContextManager[Callable[[Decision], None]]:
    if output:
        return prediction_writer(output)
    return nullcontext(
        (lambda decision: show_json(decision.to_dict())) if as_json else show_decision
    )
