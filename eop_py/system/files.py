"""The cache folder, checksums and atomic writes."""

import hashlib
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def expanded(path: str | Path) -> Path:
    """Return the path with a leading ~ expanded. A name such as ~old.csv is left as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's method raises for such a name)


def cache_folder() -> Path:
    """Return the folder for downloads and analyses: EOP_CACHE, or the user's usual cache."""
    chosen = os.environ.get("EOP_CACHE")
    return expanded(chosen) if chosen else platformdirs.user_cache_path("eop-py")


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
    # The draft is written in a private folder, so no other user can read it before its permissions
    # are set.
    private = target.with_name(f".draft-{secrets.token_hex(4)}-{target.name}")
    private.mkdir(mode=0o700)
    try:
        yield private / target.name
        move_over(private / target.name, target)
    finally:
        remove(private)


def keep_permissions(earlier: Path, new: Path) -> None:
    """Copy the group, mode and access list from `earlier` to `new`, and so for each file inside."""
    if not earlier.exists() or earlier.is_dir() != new.is_dir():
        return
    for inner in new.iterdir() if new.is_dir() else ():
        keep_permissions(earlier / inner.name, inner)
    before, now = earlier.stat(), new.stat()
    # A folder that its owner cannot write could not be moved into place.
    mode = stat.S_IMODE(before.st_mode) | (stat.S_IRWXU if new.is_dir() else 0)
    if before.st_gid != now.st_gid:
        try:
            os.chown(new, -1, before.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # The rights were meant for the earlier group only.
    shutil.copystat(earlier, new)
    os.utime(new, ns=(now.st_atime_ns, now.st_mtime_ns))
    new.chmod(mode)


def move_over(source: Path, target: Path) -> None:
    """Rename `source` to `target`, even if `target` is a folder that is not empty."""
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
