"""`eop predict`."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.decisions import show_decision, show_decision_line
from eop_py.cli.file_job import PRINTED, Destination, run_file_job
from eop_py.core.pairs import Pair
from eop_py.io.reading.row_files import OnBadRow
from eop_py.io.writing import PREDICTIONS
from eop_py.runtime.recognizer import with_ids
from eop_py.system.errors import EopError

Text = Annotated[
    str | None, Parameter(allow_leading_hyphen=True, help="Decide one pair, not a file.")
]


def command(
    file: flags.Source | None = None,
    /,
    *,
    text: Text = None,
    hypothesis: Text = None,
    explain: Annotated[bool, Parameter(help="Give the evidence behind each decision.")] = False,
    destination: Destination = PRINTED,
    model: flags.Model = flags.NO_MODEL,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    as_json: flags.Json = False,
) -> None:
    if (text is None) != (hypothesis is None) or (file is None) == (text is None):
        raise EopError("Give either a FILE, or both --text and --hypothesis.")
    destination.check(file)
    given = [] if file else [Pair(text or "", hypothesis or "")]
    recognizer = model.open()

    def pairs(on_bad_row: OnBadRow | None) -> Iterator[Pair]:
        data = recognizer.config.data
        return with_ids(
            layout.read([file], data, gold=False, on_bad_row=on_bad_row) if file else given
        )

    run_file_job(
        destination,
        PREDICTIONS,
        inputs=[*filter(None, [file]), *model.files(recognizer)],
        read=pairs,
        content=lambda pair: (pair.id, pair.text, pair.hypothesis, dict(pair.extra)),
        stream=partial(recognizer.stream, explain=explain),
        identity=lambda: repr((model.identity(recognizer), explain)),
        show=show_decision_line if file else show_decision,
        as_json=as_json,
    )
