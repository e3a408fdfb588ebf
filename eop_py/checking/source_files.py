"""Sources from files and folders."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from eop_py.io.reading.sources import plain_file
from eop_py.system.errors import EopError
from eop_py.system.files import expanded
from eop_py.toolkit.formats.text_files import is_undecoded, open_text
from eop_py.toolkit.formats.workbooks import ZIP_SIGNATURE

MAX_SOURCE_LENGTH = 4_000_000
"""The most characters in all of a case's sources."""

_TEXT_SUFFIXES = frozenset(
    ".txt .text .md .markdown .mdx .rst .html .htm .json .jsonl .csv .tsv .vtt .srt .log "  # noqa: SIM905
    ".yaml .yml .eml".split()
)
_DOCUMENT_SUFFIXES = frozenset({".pdf", ".doc", ".docx", ".odt", ".rtf", ".pptx", ".xlsx", ".epub"})
CONVERSION_ADVICE = {
    b"%PDF": "a PDF file. Convert it to text first, for example with pdftotext",
    ZIP_SIGNATURE: "a Word file or another archive. Save it as text, HTML or CSV first",
    b"\xd0\xcf\x11\xe0": "an older Word or Office file. Save it as text or HTML first",
    b"{\\rt": "an RTF file. Save it as text or HTML first",
}


class Source(NamedTuple):
    text: str
    position: int
    """Its index among the sources as they were given. A folder's files share one."""
    name: str | None = None
    """The file's path."""


def read_source(given: PathLike[str], position: int) -> Iterator[Source]:
    """Yield a file's text, or that of each text file under a folder, sorted by path."""
    path = expanded(Path(given))
    if not path.exists():
        raise EopError(f"The source {path} does not exist.")
    for file in _text_files(path) if path.is_dir() else [path]:
        yield Source(read_text(file), position, str(file))


def read_text(file: str | Path) -> str:
    """Read a text file without converting line ends, so that offsets match the file."""
    with plain_file(file) as path:
        with path.open("rb") as raw:
            if advice := CONVERSION_ADVICE.get(raw.read(4)):
                raise EopError(f"{file} is {advice}.")
        try:
            with open_text(path) as opened:
                text = opened.read(MAX_SOURCE_LENGTH + 1)
        except UnicodeError:
            text = "\0"
    if is_undecoded(text) or "\0" in text:
        raise EopError(f"{file} is not UTF-8 text. Save it as UTF-8.")
    return text


def too_long() -> EopError:
    return EopError(
        f"the sources have more than {MAX_SOURCE_LENGTH:,} characters, which is the limit. "
        "Give only the documents that the answer was written from."
    )


def _text_files(folder: Path) -> list[Path]:
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    ]
    if unread := [file for file in files if file.suffix.lower() in _DOCUMENT_SUFFIXES]:
        others = f" and {len(unread) - 1:,} more such files" if unread[1:] else ""
        raise EopError(
            f"The folder holds {unread[0]}{others}, and PDF and Office files cannot be read. "
            "Convert them to text, or name the other files one by one."
        )
    if texts := [file for file in files if file.suffix.lower() in _TEXT_SUFFIXES]:
        return texts
    raise EopError(f"{folder} has no file that ends in {', '.join(sorted(_TEXT_SUFFIXES))}.")
