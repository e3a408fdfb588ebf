"""A text and a hypothesis, before and after analysis."""

import re
import unicodedata
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from eop_py.core.analysis import Analysis
from eop_py.core.labels import Label
from eop_py.system.errors import EopError, suggest

MAX_TEXT_LENGTH = 200_000

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def normalise(text: str) -> str:
    """Return `text` in NFC, without invisible characters, and with single spaces between words."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    return " ".join(text.split())


def has_words(text: str) -> bool:
    """Return whether `text` has a letter or a digit."""
    return any(map(str.isalnum, text))


def check_string(name: str, text: object, limit: int) -> None:
    """Raise `EopError` unless `text` is a string of valid Unicode within `limit` characters."""
    if not isinstance(text, str):
        raise EopError(f"the {name} must be a string, not {type(text).__name__}")
    if len(text) > limit:
        raise EopError(f"the {name} has {len(text):,} characters, and the limit is {limit:,}")
    if not text.isascii() and _SURROGATE.search(text):
        raise EopError(f"the {name} is not valid Unicode: it holds half of a surrogate pair")


def check_text(name: str, text: str) -> None:
    """Raise `EopError` unless `text` can be a pair's text or hypothesis."""
    check_string(name, text, MAX_TEXT_LENGTH)
    if not (text[:1].isalnum() or normalise(text)):
        raise EopError(f"the {name} is empty")


@dataclass(frozen=True, slots=True)
class Pair:
    """A text and a hypothesis, with an optional gold label and id.

    Raises `EopError` if a side is empty, too long or not a string, or if the label is unknown.
    """

    text: str
    hypothesis: str
    label: Label | None = None
    id: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The file's other columns, such as task or topic."""

    def __post_init__(self) -> None:
        check_text("text", self.text)
        check_text("hypothesis", self.hypothesis)
        if self.label is not None and not isinstance(self.label, Label):
            try:
                object.__setattr__(self, "label", Label(self.label))
            except ValueError:
                hint = suggest(str(self.label), Label)
                raise EopError(f"unknown label {self.label!r}. {hint}") from None


@dataclass(frozen=True, slots=True, eq=False)
class AnalysedPair:
    """What an EDA sees. It has no id and no gold label, so neither can become a feature."""

    text: str
    hypothesis: str
    t: Analysis
    h: Analysis
    extra: Mapping[str, Any] = field(default_factory=dict)
    memo: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    """The values that `Context.cached` has stored for this pair."""
