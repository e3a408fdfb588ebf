"""A folder of files that a component needs."""

import hashlib
import json
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from eop_py.system.downloads.sources import Source
from eop_py.system.errors import EopError
from eop_py.system.files import cache_folder, checksum, checksums, remove, replacing
from eop_py.system.progress_bars import progress

log = logging.getLogger(__name__)

_CHECKSUMS_FILE = ".checksums.json"


@dataclass(frozen=True)
class Resource:
    """A folder of files that a component needs, with where to get it and how to check it."""

    name: str
    """The name of its folder, in the cache or in a folder that EOP_DATA lists."""
    terms: str
    """The licence and the credit, which are logged before a download."""
    files: Mapping[str, str]
    """Each file's SHA-256. If it is empty, the checksums are recorded at download."""
    sources: tuple[Source, ...]
    """Where to download it from, tried in order."""

    @cached_property
    def checksum(self) -> str:
        """A hash of its name and its files' checksums, which identifies this version."""
        return hashlib.sha256(repr((self.name, sorted(self.files.items()))).encode()).hexdigest()

    def locate(self) -> Path | None:
        """Return the folder of a checked copy on this machine, or None.

        Raises `EopError` if the copy in EOP_DATA has a wrong file.
        """
        for root in filter(None, os.environ.get("EOP_DATA", "").split(os.pathsep)):
            folder = Path(root).expanduser().resolve() / self.name
            if folder.is_dir() and all((folder / name).is_file() for name in self.files):
                if wrong := _first_wrong_file(folder, self.files):
                    raise EopError(
                        f"{folder / wrong} is not the expected file: its SHA-256 should be "
                        f"{self.files[wrong]}. Replace it, or take {root} out of EOP_DATA."
                    )
                return folder
        folder = cache_folder() / self.name
        expected = self.files or _recorded_checksums(folder)
        return folder if expected and not _first_wrong_file(folder, expected) else None

    def fetch(self) -> Path:
        """Return the folder, downloading it if need be. Raises `EopError` if all sources fail."""
        if found := self.locate():
            return found
        from filelock import FileLock

        folder = cache_folder() / self.name
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            return self.locate() or self._download(folder)

    def _download(self, folder: Path) -> Path:
        log.warning("Fetching %s. Terms: %s", self.name, self.terms)
        for abandoned in folder.parent.glob(f".draft-????????-{folder.name}"):
            remove(abandoned)
        failures = []
        for source in self.sources:
            try:
                with progress(f"Fetching {self.name}"), replacing(folder) as draft:
                    draft.mkdir()
                    source.download(draft, list(self.files))
                    if wrong := _first_wrong_file(draft, self.files):
                        raise ValueError(f"{wrong} is missing or has the wrong checksum")
                    (draft / _CHECKSUMS_FILE).write_text(
                        json.dumps(checksums(draft)), encoding="utf-8"
                    )
                return folder
            except (OSError, ValueError) as error:
                failures.append(f"  from {source}: {_reason(error)}")
        files = ", ".join(self.files) or "its files"
        raise EopError(
            "\n".join(
                [
                    f"Could not fetch {self.name} ({files})",
                    *failures,
                    f"To work offline, put {files} in a folder named {self.name}, and set "
                    f"EOP_DATA to the folder above it.",
                ]
            )
        )


def _first_wrong_file(folder: Path, expected: Mapping[str, str]) -> str | None:
    for name, digest in expected.items():
        if not (folder / name).is_file() or checksum(folder / name) != digest:
            return name
    return None


def _recorded_checksums(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _CHECKSUMS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _reason(error: BaseException) -> str:
    """Return the innermost cause, since HTTP clients wrap it in several other errors."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(error)
