"""The size limit of a config file, in any format."""

from pathlib import Path

from eop_py.system.errors import EopError

MAX_CONFIG_BYTES = 2**20


def check_size(file: Path) -> None:
    if file.stat().st_size > MAX_CONFIG_BYTES:
        raise EopError(f"{file} is past the limit of {MAX_CONFIG_BYTES:,} bytes for a config.")
