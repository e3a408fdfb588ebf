"""`--grid key=value,value`."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from eop_py.config.yaml_format import parse_yaml
from eop_py.errors import EopError


def grid_points(axes: Iterable[str]) -> list[dict[str, Any]]:
    """Every combination of the axes' values, as overrides. No axes give one empty point."""
    choices: dict[str, list[Any]] = {}
    for axis in axes:
        key, _, written = (part.strip() for part in axis.partition("="))
        values = parse_yaml(f"[{written}]", f"--grid {key}")
        if len(values) == 1 and isinstance(values[0], list):
            values = values[0]
        if not key or not values:
            raise EopError(f"--grid takes KEY=VALUES, as in eda.classifier.c=1,3,10, not '{axis}'.")
        if key in choices:
            raise EopError(f"--grid names {key} twice. Give all its values at once.")
        choices[key] = values
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
