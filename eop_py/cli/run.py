"""`eop run`."""

import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.scores import show_metrics
from eop_py.cli.terminal import show_json
from eop_py.errors import EopError
from eop_py.runs import run

log = logging.getLogger(__name__)


def command(
    *,
    config: flags.ConfigName,
    train: flags.Sources = None,
    test: flags.Sources = None,
    output: Annotated[
        Path | None, Parameter(help="The folder to write to. By default runs/<config name>.")
    ] = None,
    settings: flags.Settings = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    compute: flags.Compute = flags.ALL_CORES,
    as_json: flags.Json = False,
) -> None:
    recognizer = compute.build(config, settings)
    data = recognizer.config.data
    training_sources = (train or data.train) if recognizer.eda.needs_training else ()
    if recognizer.eda.needs_training and not training_sources:
        raise EopError(f"{config} names no training data. Pass --train FILE, or set data.train.")
    if not (training_sources or test or data.test):
        raise EopError(f"{config} needs no training and names no test data. Pass --test FILE.")
    folder = output or Path("runs", Path(config).stem)
    training = list(layout.read(training_sources, data))
    result = run(recognizer, training, list(layout.read(test or data.test, data)), folder)
    if as_json:
        show_json(result.to_dict())
    elif result.metrics:
        show_metrics(result.metrics)
    log.info("Wrote %s", folder)
