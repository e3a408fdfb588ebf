"""From a config's name, file or mapping to the validated model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from eop_py.config.limits import check_size
from eop_py.config.model import Config
from eop_py.config.overrides import Overrides, apply_overrides
from eop_py.config.validation import checked
from eop_py.config.yaml_format import parse_yaml
from eop_py.contracts.options import Origin
from eop_py.system.errors import EopError, suggest

ConfigSource = str | Path | Mapping[str, Any]


def shipped_folder() -> Path:
    """Return the folder of ready configs: `configs` in a checkout, `eop_configs` in a wheel."""
    root = Path(__file__).parents[2]
    installed = root / "eop_configs"
    return installed if installed.is_dir() else root / "configs"


def find_config(name: str | Path) -> Path:
    """Return the config's file, from the working folder or else from the shipped configs."""
    for folder in (Path(), shipped_folder()):
        for candidate in (folder / Path(name).expanduser(), folder / f"{name}.yaml"):
            if candidate.is_file():
                return candidate
    shipped = [file.name for file in shipped_folder().glob("*.*")]
    raise EopError(f"There is no config '{name}'. {suggest(str(name), shipped)}")


def is_xml(file: Path) -> bool:
    """Decide by the suffix alone, never by the content.

    Reading XML imports the classes that it names, which a saved model's config.yaml must not do.
    """
    return file.suffix.lower() == ".xml"


def read_values(file: Path) -> Any:
    """A config file's plain values, not yet validated."""
    if is_xml(file):
        from eop_py.config.xml_format import read_xml

        return read_xml(file)
    check_size(file)
    return parse_yaml(file.read_bytes(), str(file))


def load_config(source: ConfigSource, overrides: Overrides = ()) -> Config:
    """Return the validated config from a file, a shipped config's name or a mapping.

    `overrides` are `KEY=VALUE` strings as for `--set`, or a mapping of dotted keys to values.
    Raises `EopError`, naming the key, if the config is missing or invalid.
    """
    if isinstance(source, Mapping):
        return validate(apply_overrides(dict(source), overrides), Origin(), "config")
    file = find_config(source)
    return validate(apply_overrides(read_values(file), overrides), Origin(file.parent), str(source))


def validate(values: Any, origin: Origin, place: str) -> Config:
    if not isinstance(values, dict):
        raise EopError(f"{place} must be a mapping with at least the key 'eda'.")
    return checked(Config, values, place, origin)
