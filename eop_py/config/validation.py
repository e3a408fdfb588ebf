"""Validates plain values, and says in one sentence what is wrong with them."""

from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from eop_py.contracts.options import Options, Origin
from eop_py.system.errors import EopError

Checked = TypeVar("Checked", bound=Options)


def checked(model: type[Checked], values: Any, place: str, origin: Origin | None = None) -> Checked:
    try:
        return model.model_validate(values, context=origin)
    except ValidationError as error:
        raise EopError(f"{place}: {_described(error.errors()[0], values)}") from None


def _described(error: ErrorDetails, values: Any) -> str:
    if error["type"] == "value_error":
        problem = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        problem = "this key is required."
    else:
        problem = f"{error['msg'][0].lower()}{error['msg'][1:]}, not {error['input']!r:.80}."
    key = ".".join(_key_path(error, values))
    return f"{key}: {problem}" if key else problem


def _key_path(error: ErrorDetails, values: Any) -> list[str]:
    """Return the path to the bad key, without the steps that pydantic adds for union members."""
    steps = []
    for step in error["loc"]:
        if isinstance(values, dict | list) and step in (
            values if isinstance(values, dict) else range(len(values))
        ):
            values = values[step]  # type: ignore[index]
            steps.append(str(step))
    return [*steps, str(error["loc"][-1])] if error["type"] == "missing" else steps
