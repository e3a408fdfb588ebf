"""`eop evaluate`."""

from collections.abc import Iterator

from eop_py.cli import flags
from eop_py.cli.scores import show_metrics
from eop_py.cli.terminal import show_json
from eop_py.decision import Decision
from eop_py.metrics import score
from eop_py.pairs import Pair
from eop_py.progress_bars import progress


def command(
    file: flags.Source,
    /,
    *,
    model: flags.Model = flags.NO_MODEL,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    as_json: flags.Json = False,
) -> None:
    recognizer = model.open()

    def decided() -> Iterator[tuple[Pair, Decision]]:
        with progress("Deciding") as advance:
            for result in recognizer.stream(layout.read([file], recognizer.config.data)):
                advance(1)
                yield result

    metrics = score(decided())
    if as_json:
        show_json(metrics.to_dict())
    else:
        show_metrics(metrics)
