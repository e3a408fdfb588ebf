"""`eop cv`."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.terminal import show, show_json
from eop_py.errors import EopError
from eop_py.experiments.cross_validation import cross_validate
from eop_py.experiments.grid import grid_points
from eop_py.experiments.significance import over_folds


def command(
    *,
    config: flags.ConfigName,
    data: flags.Sources = None,
    folds: Annotated[int, Parameter(help="How many parts to divide the pairs into.")] = 10,
    repeats: Annotated[int, Parameter(help="How many times to divide them afresh.")] = 1,
    group_by: Annotated[
        str | None, Parameter(help="A column whose equal values stay in one fold.")
    ] = None,
    grid: Annotated[
        list[str] | None, Parameter(help="Values to try for a config key: KEY=VALUE,VALUE.")
    ] = None,
    settings: flags.Settings = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    compute: flags.Compute = flags.ALL_CORES,
    as_json: flags.Json = False,
) -> None:
    points = grid_points(grid or ())
    recognizers = [compute.build(config, [*(settings or ()), *_written(p)]) for p in points]
    named = recognizers[0].config.data
    if not (data or named.train):
        raise EopError(f"{config} names no training data. Pass --data FILE, or set data.train.")
    pairs = list(layout.read(data or named.train, named))
    results = cross_validate(recognizers, pairs, folds, repeats, group_by)
    best = max(results, key=lambda result: result.accuracy)
    record = best.to_dict()
    if grid:
        record["grid"] = [
            {"settings": point, "accuracy": result.accuracy, "deviation": result.deviation}
            | asdict(over_folds(result.fold_accuracies, best.fold_accuracies))
            for point, result in zip(points, results, strict=True)
        ]
    if as_json:
        show_json(record)
    else:
        for point, result in zip(points, results, strict=True):
            show(f"Accuracy {result.accuracy:.2%} ± {result.deviation:.2%} {point or ''}")


def _written(point: dict[str, Any]) -> list[str]:
    return [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in point.items()]
