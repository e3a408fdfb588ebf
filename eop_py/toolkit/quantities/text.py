"""The text that the readers share, and English word lists."""

import re
import string
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from eop_py.toolkit.quantities.quantity import Interval, Quantity, tidy

ENGLISH = tomllib.loads(files(__package__).joinpath("en.toml").read_text(encoding="utf-8"))
FUNCTION_WORDS = frozenset(ENGLISH["words"]["function"].split())
_IRREGULAR_PLURALS = frozenset(ENGLISH["words"]["plural"].split())

# Each character maps to one, so offsets are kept. `str.lower` can change a text's length.
_PLAIN = str.maketrans(
    string.ascii_uppercase + "\u2010\u2011\u2012\u2013\u2212\u00a0\u2009\u202f\u2019\u2044",
    string.ascii_lowercase + "-----   '/",
)
_WORD_BEFORE = re.compile(r"(?<![\w-])([\w#][\w-]*\.?) ?\Z")
_WORD_AFTER = re.compile(r"[ -]([^\W\d]+)")
_LOOK_BACK = 40


class Text:
    """A text as written, and in lower case with plain hyphens and spaces for patterns to match."""

    def __init__(self, written: str) -> None:
        self.written = written
        self.plain = written.translate(_PLAIN)

    def before(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        """Search the few words before `at` for a pattern that ends in \\Z."""
        return pattern.search(self.plain, max(0, at - _LOOK_BACK), at)

    def word_before(self, at: int) -> str:
        """The word before `at`, as written, unless punctuation comes between."""
        found = self.before(_WORD_BEFORE, at)
        return self.written[found.start(1) : found.end(1)] if found else ""

    def word_after(self, at: int) -> str:
        """The word after `at`, in lower case, unless punctuation comes between."""
        found = _WORD_AFTER.match(self.plain, at)
        return found[1] if found else ""

    def quantity(
        self,
        start: int,
        end: int,
        dimension: str,
        low: float,
        high: float | None = None,
        **more: Any,
    ) -> Quantity:
        named = Interval(tidy(low), tidy(low if high is None else high))
        return Quantity(start, end, self.written[start:end], dimension, named, named, **more)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases that fits."""
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) + ")"


def is_plural(word: str) -> bool:
    return word in _IRREGULAR_PLURALS or (
        word.endswith("s") and not word.endswith(("ss", "us")) and word not in FUNCTION_WORDS
    )
