"""Serialises values for a worker that shares neither memory nor a disk with this process."""

import copyreg
import io
import pickle
import tempfile
import zipfile
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import cloudpickle

from eop_py.contracts.component import Component
from eop_py.contracts.context import Context
from eop_py.contracts.knowledge import Knowledge
from eop_py.contracts.options import Options
from eop_py.contracts.pipeline import Pipeline

_destination: ContextVar[Path] = ContextVar("destination")


def pack(value: object) -> bytes:
    buffer = io.BytesIO()
    _Packer(buffer).dump(value)
    return buffer.getvalue()


def unpack(packed: bytes, folder: Path) -> Any:
    """Deserialise a value. Its files are extracted to `folder`, which must outlive the value."""
    token = _destination.set(folder)
    try:
        return pickle.loads(packed)
    finally:
        _destination.reset(token)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles objects that hold locks, parsers or open files so that the worker rebuilds them."""

    def reducer_override(self, value: Any) -> Any:
        if hasattr(type(value), "reduce_for_worker"):
            return value.reduce_for_worker()
        kinds = type(value).__mro__  # isinstance is slow with abstract classes
        if Component in kinds or Options in kinds or Context in kinds:
            return _reduce(value)
        return super().reducer_override(value)


def _reduce(value: object) -> Any:
    match value:
        case Context():
            return Context, (value.language, value.seed, value.knowledge, value.workers)
        case Knowledge():
            return _prepared, (type(value), value.options, value.context)
        case Pipeline():
            return _prepared, (type(value), value.pinned(), value.context)
        case Options() if any(isinstance(field, Path) for _, field in value):
            state = value.__getstate__()
            fields = {key: PackedFiles(f) if isinstance(f, Path) else f for key, f in value}
            new = copyreg.__newobj__  # type: ignore[attr-defined]
            return new, (type(value),), state | {"__dict__": fields}
    return NotImplemented


class PackedFiles:
    """The contents of a file or folder. Unpickling extracts them and gives the copy's path."""

    def __init__(self, path: Path) -> None:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", strict_timestamps=False) as archive:
            for member in (path, *path.rglob("*")):
                archive.write(member, member.relative_to(path.parent))
        self._contents = path.name, buffer.getvalue()

    def __reduce__(self) -> Any:
        return _extracted, self._contents


def _extracted(name: str, zipped: bytes) -> Path:
    folder = Path(tempfile.mkdtemp(dir=_destination.get()))
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        archive.extractall(folder)
    return folder / name


def _prepared(kind: type[Component], options: Options, context: Context) -> Component:
    component = kind(options, context)
    component.prepare()
    return component
