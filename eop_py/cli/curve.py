"""`eop curve`."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from eop_py.cli import flags
from eop_py.cli.experiment_flags import AS_CONFIGURED, Grid, Testing, build_grid, grid_inputs
from eop_py.cli.scores import bar, show_signature
from eop_py.cli.terminal import escape_controls, show, show_json, table
from eop_py.experiments.curve import CurvePoint, learning_curves
from eop_py.experiments.grid import settings_of
from eop_py.io.writing import Output
from eop_py.report.plots import Point, curve_plot
from eop_py.runtime.signature import sign
from eop_py.system.errors import EopError
from eop_py.system.files import expanded

log = logging.getLogger(__name__)


def command(
    *,
    config: flags.ConfigName,
    testing: Testing = AS_CONFIGURED,
    sizes: Annotated[
        str | None,
        Parameter(help="Training sizes, as in 200,400. By default all the pairs, half, and so on."),
    ] = None,
    repeats: Annotated[
        int, Parameter(validator=validators.Number(gte=1), help="Random samples for each size.")
    ] = 3,
    grid: Grid = None,
    output: Annotated[
        Path | None,
        Parameter(help="An .svg file, or a folder for curve.svg. By default runs/<config name>."),
    ] = None,
    force: flags.Force = False,
    settings: flags.Settings = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    compute: flags.Compute = flags.ALL_CORES,
    as_json: flags.Json = False,
) -> None:
    points, recognizers = build_grid(compute, config, settings, grid)
    design = testing.design(recognizers[0], layout)
    names = [escape_controls(" ".join(settings_of(point))) for point in points]
    plot = expanded(output or Path("runs", Path(config).stem))
    plot = plot if plot.suffix.lower() == ".svg" and not plot.is_dir() else plot / "curve.svg"
    data = recognizers[0].config.data
    sources = [*(testing.train or data.train), *(testing.test or data.test)]
    inputs = grid_inputs(config, recognizers, sources)
    with Output(plot, "a learning curve", force=force, inputs=inputs) as file:
        curves = learning_curves(recognizers, design, _numbers(sizes), repeats)
        lines = {
            name: list(map(plot_point, curve)) for name, curve in zip(names, curves, strict=True)
        }
        title = f"Learning curve of {escape_controls(Path(config).stem)}"
        file.write_text(curve_plot(title, lines))
    signatures = [sign(recognizer, **design.checksums) for recognizer in recognizers]
    if as_json:
        records = [
            {"settings": point, "points": list(map(asdict, curve)), "signature": str(signature)}
            for point, curve, signature in zip(points, curves, signatures, strict=True)
        ]
        show_json({"curves": records, "plot": str(plot)})
    else:
        for place, (name, curve) in enumerate(zip(names, curves, strict=True)):
            if place:
                show("")
            if name:
                show(name)
            _show_curve(curve)
            show_signature(signatures[place])
    log.info("Wrote %s", plot)


def _numbers(sizes: str | None) -> list[int]:
    try:
        return [int(size) for size in sizes.split(",")] if sizes else []
    except ValueError:
        raise EopError(f"--sizes takes whole numbers with commas between, not '{sizes}'.") from None


def plot_point(point: CurvePoint) -> Point:
    note = f"{point.pairs:,} pairs: {point.accuracy:.1%} ± {point.deviation:.1%}"
    return Point(point.pairs, point.accuracy, note, point.deviation)


def _show_curve(curve: Sequence[CurvePoint]) -> None:
    rows = table("training pairs", "accuracy", "deviation", "", numbers_from=0)
    rows.columns[-1].justify = "left"
    for point in curve:
        deviation = f"{point.deviation:.2%}" if len(point.accuracies) > 1 else ""
        length = bar(point.accuracy, "blue", 40)
        rows.add_row(f"{point.pairs:,}", f"{point.accuracy:.2%}", deviation, length)
    show(rows)
