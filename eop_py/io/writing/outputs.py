"""What is checked about an output's path before any work."""

import os
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from eop_py.system.errors import EopError


def output_format(path: Path, formats: Collection[str]) -> str:
    """The format that the suffix names. JSON lines if it names none, as in /dev/stdout."""
    suffix = path.suffix.lower()
    if path.is_dir():
        raise EopError(f"{path} is a folder. Give the output a file's name.")
    if suffix in ("", ".txt", ".ndjson"):
        return ".jsonl"
    if suffix not in formats:
        raise EopError(f"{path}: cannot write {suffix}. End the name in {', '.join(formats)}.")
    return suffix


def is_device(path: Path) -> bool:
    """Whether the path is a pipe or such as /dev/stdout, which can only be written in place."""
    return path.is_relative_to("/dev/fd") or path.parent == Path("/dev") or path.is_fifo()


def refuse_overwriting(output: Path, sources: Iterable[str | Path]) -> None:
    """Also when the output is a link to an input, or standard input is redirected from it."""
    if not output.is_file():
        return
    for source in sources:
        with suppress(OSError):  # A named data set, or a standard input that is no file.
            read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            if os.path.samestat(read, output.stat()):
                raise EopError(f"{output} is also the input. Give the output another name.")
