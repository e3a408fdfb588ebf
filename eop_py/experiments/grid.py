"""Expands `--grid key=value,value` into every combination of values."""

import json
from collections.abc import Iterable
from itertools import product
from typing import Any

from eop_py.config.yaml_format import parse_yaml
from eop_py.system.errors import EopError

GridPoint = dict[str, Any]
"""A value for each of the grid's dotted config keys."""


def grid_points(axes: Iterable[str]) -> list[GridPoint]:
    """Every combination of the axes' values. No axes give one empty point."""
    choices: dict[str, list[Any]] = {}
    for axis in axes:
        key, _, listed = (part.strip() for part in axis.partition("="))
        values = parse_yaml(f"[{listed}]", f"--grid {key}")
        if len(values) == 1 and isinstance(values[0], list):
            values = values[0]
        if not key or not values:
            raise EopError(f"--grid takes KEY=VALUES, as in eda.classifier.c=1,3,10, not '{axis}'.")
        if key in choices:
            raise EopError(f"--grid names {key} twice. Give all its values at once.")
        choices[key] = values
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def settings_of(point: GridPoint) -> list[str]:
    """The point as `--set` takes it."""
    return [f"{key}={written(value)}" for key, value in point.items()]


def written(value: Any) -> str:
    """Return the value as one line of YAML, with no quotes around plain names."""
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{written(key)}: {written(value[key])}' for key in value)}}}"
    plain = isinstance(value, str) and value.isidentifier() and parse_yaml(value, "") == value
    return str(value) if plain else json.dumps(value, ensure_ascii=False)
