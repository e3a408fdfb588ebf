"""Opens a path, a pipe or a gzip file as a plain file, and chooses its reader."""

import gzip
import logging
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from eop_py.contracts import registry
from eop_py.contracts.plugin import Plugin
from eop_py.contracts.spec import Spec, parse_spec
from eop_py.system.errors import EopError
from eop_py.system.files import expanded
from eop_py.toolkit.formats.limits import check_expansion

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"
_GZIP_SIGNATURE = b"\x1f\x8b"


def source_name(source: str | Path) -> str:
    return "standard input" if source == STANDARD_INPUT else str(source)


@contextmanager
def plain_file(source: str | Path) -> Iterator[Path]:
    """Yield a plain file for `source`, since detecting quotes and labels takes several passes."""
    with ExitStack() as stack:

        def scratch() -> Path:
            return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="eop-")), "input")

        path = expanded(source)
        if source != STANDARD_INPUT and path.is_dir():
            raise EopError(f"{source} is a folder. Give a file.")
        # Files under /dev are copied too, since reopening /dev/stdin may not rewind it.
        if source == STANDARD_INPUT or not path.is_file() or path.is_relative_to("/dev"):
            is_named = source != STANDARD_INPUT
            pipe = stack.enter_context(path.open("rb")) if is_named else sys.stdin.buffer
            path = scratch()
            with path.open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
        if _head(path).startswith(_GZIP_SIGNATURE):
            packed, path = path, scratch()
            _gunzip(packed, path, source_name(source))
        yield path


def _gunzip(packed: Path, target: Path, name: str) -> None:
    line = 1
    with packed.open("rb") as raw, gzip.open(raw) as file, target.open("wb") as copy:
        try:
            while chunk := file.read(1 << 20):
                copy.write(chunk)
                line += chunk.count(b"\n")
                check_expansion(raw.tell(), copy.tell())
        except EopError as error:
            raise EopError(f"{name}, line {line}: {error}") from None
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise EopError(f"{name}: the gzip file is cut short or damaged ({error}).") from None


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)


def choose_reader(source: str | Path, path: Path) -> Spec[Any]:
    name, head = str(source).lower().removesuffix(".gz"), _head(path)

    def rank_of(spec: Spec[Any]) -> tuple[bool, bool, int]:
        reader = spec.component
        return name.endswith(tuple(reader.suffixes)), reader.recognises(head), reader.priority

    readers = filter(None, map(_spec, (r for r in registry.installed() if r.kind == "reader")))
    ranked = [(rank_of(spec), spec) for spec in readers]
    best = max((rank for rank, _ in ranked), default=(False, False, 0))
    best_readers = [spec for rank, spec in ranked if rank == best]
    if not any(best[:2]):
        raise EopError(
            f"{source_name(source)} is in no format that is known. Save it as CSV, JSON lines or "
            f"xlsx, or pass --reader with one of: {', '.join(registry.names('reader'))}."
        )
    if len(best_readers) > 1:
        raise EopError(
            f"{source_name(source)} could be read by {' or '.join(s.type for s in best_readers)}. "
            f"Say which: --reader {best_readers[0].type}"
        )
    return best_readers[0]


@cache
def _spec(record: Plugin) -> Spec[Any] | None:
    try:
        return parse_spec("reader", record.name)
    except ValueError as error:
        log.warning("The reader '%s' is not tried: %s", record.name, error)
        return None
