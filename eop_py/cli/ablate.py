"""`eop ablate`."""

from eop_py.cli import flags
from eop_py.cli.experiment_flags import AS_CONFIGURED, Testing
from eop_py.cli.scores import OVER_PAIRS, paired_cells, show_signature
from eop_py.cli.terminal import escape_controls, show, show_json, table
from eop_py.experiments.ablation import ablate


def command(
    *,
    config: flags.ConfigName,
    testing: Testing = AS_CONFIGURED,
    settings: flags.Settings = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    compute: flags.Compute = flags.ALL_CORES,
    as_json: flags.Json = False,
) -> None:
    recognizer = compute.build(config, settings)
    result = ablate(recognizer, testing.design(recognizer, layout))
    if as_json:
        show_json(result.to_dict())
        return
    rows = table("left out", "accuracy", *OVER_PAIRS, "coverage", numbers_from=1)
    rows.add_row("nothing", f"{result.complete.accuracy:.2%}")
    for row in result.without:
        rows.add_row(
            escape_controls(row.resource),
            f"{row.accuracy:.2%}",
            *paired_cells(row.difference),
            "" if row.coverage is None else f"{row.coverage:.2%}",
        )
    show(rows, *filter(None, [result.complete.note]))
    show_signature(result.signature)
