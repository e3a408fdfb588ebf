"""The cache's place, checksums, and writes that are all or nothing."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Return the folder for downloads and analyses: EOP_CACHE, or the user's usual cache."""
    chosen = os.environ.get("EOP_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("eop-py")


def checksum(path: Path) -> str:
    """Return the SHA-256 of a file, or of a folder's names and contents. Raises `OSError`."""
    if path.is_dir():
        return hashlib.sha256(repr(checksums(path)).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksums(folder: Path) -> dict[str, str]:
    """The SHA-256 of every file below a folder, by relative path."""
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*")}
    return {name: checksum(files[name]) for name in sorted(files) if files[name].is_file()}


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at. If the block succeeds, it replaces `target`."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".draft-{secrets.token_hex(4)}-{target.name}")
    try:
        yield draft
        move_over(draft, target)
    finally:
        remove(draft)


def move_over(source: Path, target: Path) -> None:
    """Rename `source` to `target`, which may be a folder that has files."""
    if not (source.is_dir() and target.is_dir()):
        source.replace(target)
        return
    earlier = target.with_name(f"{target.name}.earlier-{secrets.token_hex(4)}")
    try:
        target.rename(earlier)
        source.rename(target)
    finally:
        if target.exists():
            remove(earlier)
        else:
            earlier.rename(target)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
