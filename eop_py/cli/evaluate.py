"""`eop evaluate`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.scores import show_metrics, show_signature
from eop_py.cli.terminal import show_json
from eop_py.core.decision import Decision
from eop_py.core.metrics import score
from eop_py.core.pairs import Pair
from eop_py.runtime.signature import DataChecksum, sign
from eop_py.system.files import checksum, expanded
from eop_py.system.progress_bars import progress


def command(
    file: flags.Source,
    /,
    *,
    model: flags.Model = flags.NO_MODEL,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    answers: Annotated[
        bool,
        Parameter(help="Score the model at checking answers. A `check` config implies this."),
    ] = False,
    as_json: flags.Json = False,
) -> None:
    recognizer, seen = model.open(), DataChecksum()
    trained = {"model": checksum(expanded(model.model))} if model.model else {}
    if answers or recognizer.config.check:
        from eop_py.cli.check_runs import evaluate_checker

        evaluate_checker(recognizer, file, layout, trained, as_json)
        return

    def decided() -> Iterator[tuple[Pair, Decision]]:
        with progress("Deciding") as advance:
            pairs = seen.passing(layout.read([file], recognizer.config.data))
            for result in recognizer.stream(pairs):
                advance(1)
                yield result

    metrics = score(decided())
    signature = sign(recognizer, **trained, test=str(seen))
    if as_json:
        show_json(metrics.to_dict() | {"signature": str(signature)})
    else:
        show_metrics(metrics)
        show_signature(signature)
