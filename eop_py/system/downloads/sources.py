"""The places that a resource can be downloaded from."""

import logging
import shutil
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

log = logging.getLogger(__name__)


class Source(Protocol):
    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put the files in the folder, or raise OSError or ValueError."""


@dataclass(frozen=True)
class WebFolder:
    """Each file at `url/<file>`, or at `url/<paths[file]>`."""

    url: str
    paths: Mapping[str, str] | None = None

    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put `files` in `folder`, or raise `OSError`."""
        for name in files:
            _retrieve(f"{self.url}/{(self.paths or {}).get(name, name)}", folder / name)

    def __str__(self) -> str:
        return self.url


@dataclass(frozen=True)
class WebZip:
    """Each file at `inside/<file>` in a zip archive."""

    url: str
    inside: str

    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put `files` in `folder`, or raise `OSError` or `ValueError`."""
        archive = folder / ".archive.zip"
        _retrieve(self.url, archive)
        try:
            with zipfile.ZipFile(archive) as members:
                for name in files:
                    (folder / name).write_bytes(members.read(f"{self.inside}/{name}"))
        except (zipfile.BadZipFile, KeyError) as error:
            raise ValueError(error) from error
        archive.unlink()

    def __str__(self) -> str:
        return self.url


@dataclass(frozen=True)
class CondaPackage:
    """The folder `inside` a conda package. No conda needs to be installed."""

    name: str
    version: str
    inside: str
    platform: str = "noarch"
    channel: str = "conda-forge"

    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put `files` in `folder`, or all of `inside` if none is named. Raises `OSError`."""
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        # In its own thread, because a notebook or a service already runs an event loop.
        with tempfile.TemporaryDirectory(dir=folder) as scratch, ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(asyncio.run, self._unpack(Path(scratch), folder, files)).result()
            except Exception as error:  # rattler's errors share no narrower base
                raise OSError(error) from error

    async def _unpack(self, scratch: Path, folder: Path, files: Sequence[str]) -> None:
        import rattler
        from rattler import package_streaming

        from eop_py.system.files import checksum

        found = await rattler.Gateway(scratch / "index").query(
            [self.channel],
            [rattler.Subdir(self.platform)],
            [f"{self.name} =={self.version}"],
            recursive=False,
        )
        records = [record for channel in found for record in channel]
        if not records:
            raise ValueError("the channel has no such package")
        record = max(records, key=lambda record: record.build_number)
        archive = scratch / record.file_name
        log.warning("Downloading %s (%d MB).", self, (record.size or 0) // 10**6)
        await package_streaming.download_to_path(rattler.Client(), record.url, archive)
        if not record.sha256 or checksum(archive) != record.sha256.hex():
            raise ValueError("the package has the wrong checksum")
        if files:
            package = await package_streaming.PackageArchive.from_path(archive)
            contents = await package.read_files([f"{self.inside}/{name}" for name in files])
            for name in files:
                (folder / name).write_bytes(contents[f"{self.inside}/{name}"] or b"")
        else:
            package_streaming.extract(archive, scratch / "package")
            shutil.copytree(scratch / "package" / self.inside, folder, dirs_exist_ok=True)

    def __str__(self) -> str:
        return f"the {self.channel} package {self.name} {self.version}"


def nltk_corpus(name: str) -> tuple[Source, ...]:
    """Return the sources of NLTK's corpus `name`, with a mirror for networks that block GitHub."""
    commit = "5db857e6f7df11eabb5e5665836db9ec8df07e28"
    packages = f"https://raw.githubusercontent.com/nltk/nltk_data/{commit}/packages"
    return (
        WebZip(f"{packages}/corpora/{name}.zip", name),
        CondaPackage("nltk_data", "2022.05.27", f"lib/nltk_data/corpora/{name}", "linux-64"),
    )


def _retrieve(url: str, file: Path) -> None:
    import pooch

    file.parent.mkdir(parents=True, exist_ok=True)
    pooch.HTTPDownloader(timeout=30)(url, str(file), None)
