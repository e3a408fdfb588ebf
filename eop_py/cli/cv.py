"""`eop cv`."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.experiment_flags import Grid, build_grid, grid_inputs
from eop_py.cli.scores import OVER_FOLDS, paired_cells, show_labels, show_signature
from eop_py.cli.terminal import escape_controls, show, show_json, table
from eop_py.experiments.cross_validation import CrossValidation, cross_validate
from eop_py.experiments.design import Design
from eop_py.experiments.grid import GridPoint, settings_of, written
from eop_py.experiments.run_folder import drafting, write_results
from eop_py.experiments.significance import Difference, over_folds, too_few
from eop_py.report.run_report import run_report
from eop_py.system.errors import EopError
from eop_py.system.files import expanded

log = logging.getLogger(__name__)


def command(
    *,
    config: flags.ConfigName,
    data: flags.Sources = None,
    folds: Annotated[int, Parameter(help="The number of folds.")] = 10,
    repeats: Annotated[int, Parameter(help="How many times to repeat, with new folds.")] = 1,
    group_by: Annotated[
        str | None, Parameter(help="Keep pairs with the same value in this column together.")
    ] = None,
    grid: Grid = None,
    output: Annotated[
        Path | None, Parameter(help="A folder for the scores, the predictions and the report.")
    ] = None,
    force: flags.Force = False,
    settings: flags.Settings = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    compute: flags.Compute = flags.ALL_CORES,
    as_json: flags.Json = False,
) -> None:
    grid_points, recognizers = build_grid(compute, config, settings, grid)
    named, seed = recognizers[0].config.data, recognizers[0].config.seed
    if not (data or named.train):
        raise EopError(f"{config} names no training data. Pass --data FILE, or set data.train.")
    design = Design.folded(layout.read(data or named.train, named), folds, repeats, seed, group_by)
    output = output and expanded(output)
    inputs = grid_inputs(config, recognizers, data or named.train)
    with drafting(output, force=force, inputs=inputs) if output else nullcontext() as draft:
        results = cross_validate(recognizers, design)
        point, best = max(zip(grid_points, results, strict=True), key=lambda both: both[1].accuracy)
        record = best.to_dict()
        if grid:
            record |= {"settings": point, "grid": _ranked(grid_points, results, best)}
        spread = (
            f"{best.accuracy:.2%} ± {best.deviation:.2%}  (mean and deviation over {folds} folds"
            f"{f' x {repeats} repeats' if repeats > 1 else ''} of {len(design.pairs):,} pairs)"
        )
        if output and draft:
            about = f"Cross-validated: {spread}. This page shows the first repeat's decisions."
            why = "Cross-validation gives no explanations. Use `eop run` for those."
            report = run_report(output.resolve().name, about, best.first_repeat, why)
            write_results(draft, best.first_repeat, record, report)
    if as_json:
        show_json(record)
    else:
        if grid:
            _show_grid(record["grid"])
            show("", f"Best               {' '.join(settings_of(point))}")
        show(
            f"Accuracy           {spread}", f"Majority baseline  {record['majority_baseline']:.2%}"
        )
        if best.pooled.note:
            show(best.pooled.note)
        show_labels(best.pooled)
        show_signature(best.first_repeat.signature)
    if grid and (caution := too_few(folds * repeats, "folds")):
        log.warning("%s", caution)
    if output:
        log.info("Wrote %s", output)


def _ranked(
    grid: Sequence[GridPoint], results: Sequence[CrossValidation], best: CrossValidation
) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = [
        {
            "settings": point,
            "accuracy": result.accuracy,
            "deviation": result.deviation,
            "fold_accuracies": result.fold_accuracies,
            "difference": asdict(over_folds(result.fold_accuracies, best.fold_accuracies)),
            "signature": str(result.first_repeat.signature),
        }
        for point, result in zip(grid, results, strict=True)
    ]
    return sorted(rows, key=lambda row: -row["accuracy"])


def _show_grid(rows: list[dict[str, Any]]) -> None:
    keys = list(map(escape_controls, rows[0]["settings"]))
    ranking = table(*keys, "accuracy", "deviation", *OVER_FOLDS, numbers_from=len(keys))
    for row in rows:
        ranking.add_row(
            *(escape_controls(written(value)) for value in row["settings"].values()),
            f"{row['accuracy']:.2%}",
            f"{row['deviation']:.2%}",
            *(() if row is rows[0] else paired_cells(Difference(**row["difference"]))),
        )
    show(ranking)
