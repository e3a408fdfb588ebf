"""From a config's name, file or mapping to the validated model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from eop_py.config.model import Config
from eop_py.config.overrides import Overrides, apply_overrides
from eop_py.config.yaml_format import parse_yaml
from eop_py.contracts.options import Origin
from eop_py.errors import EopError, suggest

MAX_CONFIG_BYTES = 2**20

ConfigSource = str | Path | Mapping[str, Any]


def shipped_folder() -> Path:
    """The ready configs: `configs` in a checkout, `eop_configs` when installed from a wheel."""
    root = Path(__file__).parents[2]
    installed = root / "eop_configs"
    return installed if installed.is_dir() else root / "configs"


def find_config(name: str | Path) -> Path:
    """Looks in the working folder, then among the shipped configs."""
    for folder in (Path(), shipped_folder()):
        for candidate in (folder / Path(name).expanduser(), folder / f"{name}.yaml"):
            if candidate.is_file():
                return candidate
    shipped = [file.name for file in shipped_folder().glob("*.*")]
    raise EopError(f"There is no config '{name}'. {suggest(str(name), shipped)}")


def read_values(file: Path) -> Any:
    """A config file's plain values, not yet validated."""
    if file.stat().st_size > MAX_CONFIG_BYTES:
        raise EopError(f"{file} is past the limit of {MAX_CONFIG_BYTES:,} bytes for a config.")
    return parse_yaml(file.read_bytes(), str(file))


def load_config(source: ConfigSource, overrides: Overrides = ()) -> Config:
    if isinstance(source, Mapping):
        return validate(apply_overrides(dict(source), overrides), Origin(), "config")
    file = find_config(source)
    return validate(apply_overrides(read_values(file), overrides), Origin(file.parent), str(source))


def validate(values: Any, origin: Origin, place: str) -> Config:
    if not isinstance(values, dict):
        raise EopError(f"{place} must be a mapping with at least the key 'eda'.")
    try:
        return Config.model_validate(values, context=origin)
    except ValidationError as error:
        raise EopError(f"{place}: {_described(error.errors()[0])}") from None


def _described(error: ErrorDetails) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "value_error":
        problem = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        problem = "this key is required."
    else:
        problem = f"{error['msg'][0].lower()}{error['msg'][1:]}, not {error['input']!r:.80}."
    return f"{key}: {problem}" if key else problem
