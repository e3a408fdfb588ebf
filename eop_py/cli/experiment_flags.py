"""The flags that the experiments share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.experiments.design import Design
from eop_py.experiments.grid import GridPoint, grid_points, settings_of
from eop_py.io.writing import Inputs
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError

Grid = Annotated[
    list[str] | None, Parameter(help="Values to try in turn for a config key: KEY=VALUE,VALUE.")
]


def build_grid(
    compute: flags.Compute, config: str, settings: list[str] | None, grid: list[str] | None
) -> tuple[list[GridPoint], list[Recognizer]]:
    """Build a Recognizer for every grid point, so that a bad value is refused before any work."""
    points = grid_points(grid or ())
    return points, [compute.build(config, [*(settings or ()), *settings_of(p)]) for p in points]


def grid_inputs(config: str, recognizers: Sequence[Recognizer], sources: Sequence[str]) -> Inputs:
    return [file for each in recognizers for file in flags.input_files(config, each, *sources)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Testing:
    train: flags.Sources = None
    test: flags.Sources = None
    folds: int | None = None
    """Cross-validate on this many folds of the training data, and do not use the test data."""

    def design(self, recognizer: Recognizer, layout: flags.Layout) -> Design:
        data = recognizer.config.data
        folded = self.folds is not None
        trains = recognizer.eda.needs_training or folded
        if trains and not (self.train or data.train):
            raise EopError(
                "The config names no training data. Pass --train FILE, or set data.train."
            )
        if folded and self.test:
            raise EopError("Give either --folds or --test. --folds tests on the training data.")
        if not (folded or self.test or data.test):
            raise EopError("The config names no test data. Pass --test FILE, or --folds N.")
        training = layout.read((self.train or data.train) if trains else (), data)
        if self.folds is not None:
            return Design.folded(training, self.folds, seed=recognizer.config.seed)
        return Design.held_out(training, layout.read(self.test or data.test, data))


AS_CONFIGURED = Testing()
