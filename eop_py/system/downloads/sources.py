"""The places that a resource can be downloaded from."""

import logging
import shutil
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from eop_py.system.downloads import transfer
from eop_py.system.files import checksum

log = logging.getLogger(__name__)


class Source(Protocol):
    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put the files in the folder, or raise OSError or ValueError."""


@dataclass(frozen=True)
class WebFolder:
    """A source that serves each file at `url/<file>`, or at `url/<paths[file]>`."""

    url: str
    paths: Mapping[str, str] | None = None

    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put `files` in `folder`, or raise `OSError`."""
        for name in files:
            transfer.retrieve(f"{self.url}/{(self.paths or {}).get(name, name)}", folder / name)

    def __str__(self) -> str:
        return self.url


@dataclass(frozen=True)
class WebZip:
    """A source that has each file at `inside/<file>` in the zip archive at `url`."""

    url: str
    inside: str

    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put `files` in `folder`, or raise `OSError` or `ValueError`."""
        archive = folder / ".archive.zip"
        transfer.retrieve(self.url, archive)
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
    """A source that is the folder `inside` of a conda package. Conda need not be installed."""

    name: str
    version: str
    inside: str
    platform: str = "noarch"
    channel: str = "conda-forge"

    def download(self, folder: Path, files: Sequence[str]) -> None:
        """Put `files` in `folder`, or all of `inside` if none is named. Raises `OSError`."""
        with tempfile.TemporaryDirectory(dir=folder) as name:
            scratch = Path(name)
            try:
                archive = transfer.run_interruptibly(self._archive(scratch), filling=scratch)
                self._unpack(archive, folder, files)
            except Exception as error:  # rattler's errors share no narrower base
                raise OSError(error) from error

    async def _archive(self, scratch: Path) -> Path:
        import rattler
        from rattler import package_streaming
        from rattler.networking import RetryMiddleware

        client = rattler.Client([RetryMiddleware(transfer.RETRIES)])
        found = await rattler.Gateway(scratch / "index", client=client).query(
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
        await package_streaming.download_to_path(client, record.url, archive)
        if not record.sha256 or checksum(archive) != record.sha256.hex():
            raise ValueError("the package has the wrong checksum")
        return archive

    def _unpack(self, archive: Path, folder: Path, files: Sequence[str]) -> None:
        from rattler import package_streaming

        async def read_files() -> None:
            package = await package_streaming.PackageArchive.from_path(archive)
            contents = await package.read_files([f"{self.inside}/{name}" for name in files])
            for name in files:
                (folder / name).write_bytes(contents[f"{self.inside}/{name}"] or b"")

        if files:
            transfer.run_interruptibly(read_files())
        else:
            package_streaming.extract(archive, archive.parent / "package")
            shutil.copytree(archive.parent / "package" / self.inside, folder, dirs_exist_ok=True)

    def __str__(self) -> str:
        return f"the {self.channel} package {self.name} {self.version}"


def nltk_corpus(name: str) -> tuple[Source, ...]:
    """Return the sources of NLTK's corpus `name`, with a mirror for networks that block GitHub.

    `name` may lead to a folder inside the corpus, as "omw-1.4/ita" does.
    """
    commit = "5db857e6f7df11eabb5e5665836db9ec8df07e28"
    packages = f"https://raw.githubusercontent.com/nltk/nltk_data/{commit}/packages"
    return (
        WebZip(f"{packages}/corpora/{name.partition('/')[0]}.zip", name),
        CondaPackage("nltk_data", "2022.05.27", f"lib/nltk_data/corpora/{name}", "linux-64"),
    )
