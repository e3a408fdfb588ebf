"""Line plots as SVG, to stand alone or inside a page."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eop_py.core.metrics import CalibrationBin
from eop_py.report.pages import render

_COLOURS = ("#3578e0", "#e07b1a", "#1a9e77", "#d1435b", "#8b63c9", "#8c6d4f", "#d060b0", "#7a8596")
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 22, 12, 44
_TITLE_HEIGHT, _KEY_HEIGHT = 34, 20


class Point(NamedTuple):
    x: float
    y: float
    note: str
    spread: float = 0
    radius: float = 3.5


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: Sequence[float]
    """In ascending order. The first and the last are the ends of the axis."""
    form: str
    logarithmic: bool = False

    def scale(self, start: float, end: float) -> Callable[[float], float]:
        warp: Callable[[float], float] = math.log if self.logarithmic else float
        low, span = warp(self.ticks[0]), warp(self.ticks[-1]) - warp(self.ticks[0])
        return lambda value: round(start + (warp(value) - low) / span * (end - start), 1)


def calibration_plot(bins: Sequence[CalibrationBin]) -> str:
    largest = max(part.pairs for part in bins)
    points = [
        Point(
            part.confidence,
            part.accuracy,
            f"{part.pairs:,} pairs: {part.confidence:.1%} sure, {part.accuracy:.1%} right",
            radius=2.5 + 7 * math.sqrt(part.pairs / largest),
        )
        for part in bins
        if part.pairs >= largest / 100  # a nearly empty bin would only stretch the axes
    ]
    ticks = _round_ticks(min(0.5, *(min(point.x, point.y) for point in points)), 1)
    axes = Axis("Confidence", ticks, ".0%"), Axis("Accuracy", ticks, ".0%")
    return _plot("Calibration", {"": points}, *axes, size=(350, 250), diagonal=True)


def curve_plot(title: str, curves: dict[str, list[Point]]) -> str:
    """Accuracy against training size, on a log scale if the sizes span a factor of ten."""
    points = [point for curve in curves.values() for point in curve]
    fewest, most = min(point.x for point in points), max(point.x for point in points)
    if most >= 10 * fewest:
        x = Axis("Training pairs (log scale)", _log_ticks(fewest, most), ",.0f", logarithmic=True)
    else:
        x = Axis("Training pairs", _round_ticks(0, max(most, 6)), ",.0f")
    low = max(0, min(point.y - point.spread for point in points))
    high = min(1, max(point.y + point.spread for point in points))
    y = Axis("Accuracy", _round_ticks(min(low, max(0, high - 0.05)), max(high, 0.05)), ".0%")
    return _plot(title, curves, x, y, size=(720, 440), alone=True)


def _plot(
    title: str,
    lines: dict[str, list[Point]],
    x: Axis,
    y: Axis,
    *,
    size: tuple[int, int],
    diagonal: bool = False,
    alone: bool = False,
) -> str:
    """With `alone`, the plot is a file of its own, and so has a title and a background."""
    width, height = size
    top, bottom, right = _TOP + alone * _TITLE_HEIGHT, height - _BOTTOM, width - _RIGHT
    return render(
        "plot.svg",
        title=title,
        lines=lines,
        colours=_COLOURS,
        x=x,
        y=y,
        across=x.scale(_LEFT, right),
        up=y.scale(bottom, top),
        box={"left": _LEFT, "right": right, "top": top, "bottom": bottom},
        width=width,
        height=height + _KEY_HEIGHT * sum(map(bool, lines)) + 12 * alone,
        key_rows=range(height + 16, height + 16 + _KEY_HEIGHT * len(lines), _KEY_HEIGHT),
        diagonal=diagonal,
        alone=alone,
    )


def _round_ticks(low: float, high: float) -> list[float]:
    magnitude = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(n * magnitude for n in (1, 2, 5, 10) if (high - low) / (n * magnitude) <= 6)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [number * step for number in range(first, last + 1)]


def _log_ticks(low: float, high: float) -> list[float]:
    ticks = [n * 10.0**power for power in range(math.ceil(math.log10(high)) + 1) for n in (1, 2, 5)]
    first, last = max(t for t in ticks if t <= low), min(t for t in ticks if t >= high)
    return [tick for tick in ticks if first <= tick <= last]
