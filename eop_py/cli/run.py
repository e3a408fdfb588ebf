"""`eop run`."""

import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from eop_py.cli import flags
from eop_py.cli.scores import show_metrics, show_signature
from eop_py.cli.terminal import show_json
from eop_py.experiments.run import EXPLAINED_ERRORS, run, scores_of
from eop_py.experiments.run_folder import REPORT
from eop_py.system.errors import EopError
from eop_py.system.files import expanded

log = logging.getLogger(__name__)


def command(
    *,
    config: flags.ConfigName,
    train: flags.Sources = None,
    test: flags.Sources = None,
    output: Annotated[
        Path | None, Parameter(help="The folder to write to. By default runs/<config name>.")
    ] = None,
    force: flags.Force = False,
    explain_errors: Annotated[
        int,
        Parameter(validator=validators.Number(gte=0), help="How many errors the report explains."),
    ] = EXPLAINED_ERRORS,
    settings: flags.Settings = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    compute: flags.Compute = flags.ALL_CORES,
    as_json: flags.Json = False,
) -> None:
    recognizer = compute.build(config, settings)
    data = recognizer.config.data
    folder = expanded(output or Path("runs", Path(config).stem))
    if recognizer.config.check:
        from eop_py.cli.check_runs import run_checker

        sources = (train or data.train, test or data.test)
        inputs = flags.input_files(config, recognizer, *sources[0], *sources[1])
        run_checker(
            recognizer, *sources, layout, folder, force=force, inputs=inputs, as_json=as_json
        )
        return
    training_sources = (train or data.train) if recognizer.eda.needs_training else ()
    if recognizer.eda.needs_training and not training_sources:
        raise EopError(f"{config} names no training data. Pass --train FILE, or set data.train.")
    if not (training_sources or test or data.test):
        raise EopError(f"{config} needs no training and names no test data. Pass --test FILE.")
    training = list(layout.read(training_sources, data))
    testing = list(layout.read(test or data.test, data))
    inputs = flags.input_files(config, recognizer, *training_sources, *(test or data.test))
    result = run(
        recognizer,
        training,
        testing,
        folder,
        explain_errors=explain_errors,
        force=force,
        inputs=inputs,
    )
    if as_json:
        show_json(scores_of(result))
    elif result.metrics:
        show_metrics(result.metrics)
        show_signature(result.signature)
    log.info("Wrote %s. Open %s in a browser.", folder, folder / REPORT)
