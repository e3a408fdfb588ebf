"""The checksum that each output had when it was written.

A file's content does not show whether we wrote it, or whether it was edited since. The checksums
are kept in the cache, by the output's path and kind, so no file is left beside the output.
"""

import hashlib
import logging
import os
from contextlib import suppress
from pathlib import Path

from eop_py.system.files import cache_folder, checksum

log = logging.getLogger(__name__)


def has(output: Path, kind: str) -> bool:
    return os.access(_receipt(output, kind), os.R_OK)


def matches(output: Path, kind: str) -> bool:
    return _receipt(output, kind).read_bytes() == checksum(output).encode()


def write(output: Path, kind: str) -> None:
    if not output.is_file():
        return
    receipt = _receipt(output, kind)
    try:
        receipt.parent.parent.mkdir(parents=True, exist_ok=True)
        receipt.parent.mkdir(mode=0o700, exist_ok=True)
        receipt.write_bytes(checksum(output).encode())
    except OSError as error:
        log.warning("Replacing %s may need --force, as the cache is unwritable: %s", output, error)


def discard(output: Path, kind: str) -> None:
    with suppress(OSError):
        _receipt(output, kind).unlink()


def _receipt(output: Path, kind: str) -> Path:
    name = hashlib.sha256(kind.encode() + b"\0" + os.fsencode(output.resolve())).hexdigest()
    return cache_folder() / "outputs" / name
