"""The input of a checker: an answer and its sources."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any

from eop_py.checking.source_files import MAX_SOURCE_LENGTH, Source, read_source, too_long
from eop_py.core.explanation import Offsets
from eop_py.core.pairs import check_string
from eop_py.system.errors import EopError

MAX_ANSWER_LENGTH = 50_000
_CONTENT_KEYS = ("page_content", "content", "text")


@dataclass(frozen=True, slots=True, init=False)
class Case:
    """An answer to check against `sources`, and the question that it answers, if there is one.

    A source is a string of text, or a `pathlib.Path` to a file or a folder. For training and
    scoring, `supported` is the gold label, and `faults` are the (start, end) offsets of every
    unsupported part of the answer. Raises `EopError` for a wrong type, an unreadable file, or input
    past a limit.
    """

    sources: tuple[Source, ...]
    answer: str
    question: str | None
    id: str | None
    supported: bool | None
    faults: tuple[Offsets, ...]

    def __init__(
        self,
        sources: Any,
        answer: str,
        question: str | None = None,
        *,
        id: str | None = None,
        supported: bool | None = None,
        faults: Iterable[Offsets] = (),
    ) -> None:
        check_string("answer", answer, MAX_ANSWER_LENGTH)
        check_string("question", question or "", MAX_ANSWER_LENGTH)
        values = (_sources(sources), answer, question or None, id, supported, tuple(faults))
        for name, value in zip(self.__slots__, values, strict=True):
            object.__setattr__(self, name, value)

    def is_at_fault(self, start: int, end: int) -> bool:
        """Return whether this part of the answer overlaps one of its `faults`."""
        return any(first < end and start < last for first, last in self.faults)


def _content(source: Any) -> Any:
    """Return the text of a retrieval library's document, which may be an object or a dict."""
    if isinstance(source, dict):
        return next((source[key] for key in _CONTENT_KEYS if key in source), source)
    return next((getattr(source, key) for key in _CONTENT_KEYS if hasattr(source, key)), source)


def _sources(given: Any) -> tuple[Source, ...]:
    if given is None or isinstance(given, str | bytes | dict | PathLike):
        given = [] if given is None else [given]
    if not isinstance(given, Iterable):
        raise EopError(f"the sources must be a string or a list, not {type(given).__name__}")
    sources: list[Source] = []
    length = 0
    for position, each in enumerate(given):
        if isinstance(each, PathLike):
            found = read_source(each, position)
        else:
            source = each if isinstance(each, Source) else Source(_content(each), position)
            check_string(f"source at index {position}", source.text, MAX_SOURCE_LENGTH)
            found = iter([source])
        for source in found:
            sources.append(source)
            if (length := length + len(source.text)) > MAX_SOURCE_LENGTH:
                raise too_long()
    return tuple(sources)
