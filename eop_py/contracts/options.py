"""Typed, frozen options, and paths whose files are copied into a saved model."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    SerializationInfo,
    ValidationInfo,
    model_validator,
)

from eop_py.system.errors import EopError, suggest
from eop_py.system.files import checksum


class Options(BaseModel):
    """The base of a component's options. `eop plugins NAME` shows each field's docstring."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        validate_default=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        completed = dict(given)
        for key, value in given.items():
            if key not in cls.model_fields:
                raise EopError(f"unknown key '{key}'. {suggest(str(key), cls.model_fields)}")
            default = cls.model_fields[key].default
            if isinstance(value, dict) and "type" not in value:
                # Options without a type adjust the default component.
                if isinstance(default, str):
                    completed[key] = {"type": default} | value
                elif isinstance(default, Options):
                    completed[key] = default.model_dump() | value
        return completed


def _as_tuple(value: Any) -> Any:
    return () if value is None else (value,) if isinstance(value, str | dict | Path) else value


OneOrMore = BeforeValidator(_as_tuple)
"""Annotates a tuple field, so that a config may give a single item without a list."""


class CommandLineText(str):
    """A value from `--set`. A path in it is relative to the working folder, not to the config."""

    __slots__ = ()


@dataclass(frozen=True)
class Origin:
    """Where a config came from, which limits the paths and classes that it may name."""

    folder: Path = field(default_factory=Path)
    confined: bool = False
    """Whether paths must stay inside `folder`, as they must in a saved model."""
    trust_code: bool = True
    """Whether a `type` may be a `module:Class` that is not an installed plugin."""

    @staticmethod
    def of(info: ValidationInfo) -> "Origin":
        """Return the origin of the config that a pydantic validator is checking."""
        return info.context if isinstance(info.context, Origin) else Origin()

    def resolve(self, written: str | Path) -> Path:
        """Return a config's path as an absolute path.

        Raises `EopError` if the origin is confined and the path is outside its folder.
        """
        start = Path() if isinstance(written, CommandLineText) else self.folder
        path = (start / Path(written).expanduser()).resolve()
        if self.confined and not path.is_relative_to(self.folder.resolve()):
            raise EopError(f"'{written}' is outside the model's folder")
        return path


def _existing_path(written: Any, info: ValidationInfo) -> Path:
    if not isinstance(written, str | Path):
        raise EopError(f"expected a path, not {written!r}")
    path = Origin.of(info).resolve(written)
    if not path.exists():
        raise EopError(f"{path} does not exist. Paths in a config are relative to that file.")
    return path


def _serialise_path(path: Path, info: SerializationInfo) -> str:
    """Serialise a path. If the context is a model's folder, first copy the file into it."""
    if not isinstance(info.context, Path):
        return str(path)
    relative = Path("files", checksum(path)[:12], path.name)
    copy = info.context / relative
    copy.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        shutil.copytree(path, copy, copy_function=shutil.copyfile, dirs_exist_ok=True)
    else:
        shutil.copyfile(path, copy)
    return relative.as_posix()


UserPath = Annotated[
    Path, BeforeValidator(_existing_path), PlainSerializer(_serialise_path, when_used="json")
]
"""A file or folder of the user's own. It must exist, and a saved model keeps a copy."""
