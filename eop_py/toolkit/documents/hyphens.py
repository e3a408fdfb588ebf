"""Rejoins the words that a hyphen divides at the end of a line."""

import re
from functools import cached_property

_BROKEN = re.compile(
    r"(?<![\w-])(?P<left>[\w-]++)(?:(?<=\w[-])|(?P<mark>[\u00ad\u2010]))"
    r"[ \t]*\r?\n\s*(?=(?P<right>\w+))"
)
_LINE_END_HYPHEN = re.compile(r"[-\u00ad\u2010][ \t]*\r?\n")
_WORD = re.compile(r"\w+(?:-\w+)*")
_SUFFIX = re.compile(r"ings?|ed|e[rn]s?|est|ly|ness|less|ful|ments?|ships?|teen(?:th)?|ty|th|ies")
_FIRST_PARTS = re.compile(
    r"self|non|anti|cross|short|long|full|part|half|well|ill|high|low|first|second|third|all|e"
    r"|one|two|three|four|five|six|seven|eight|nine|twelve|(?:twen|thir|for|fif|six|nine)ty"
)
_LAST_PARTS = re.compile(
    r"terms?|time|based|free|party|related|specific|friendly|only|owned|up|out|in|off|of|on|level"
    r"|year|month|week|day|hour|minute|site|network|round|sized?|grade|class|old|end|run|led"
)


class Hyphens:
    """Tells a word's own hyphen from a typesetter's, by the rest of the document if it can."""

    def __init__(self, document: str) -> None:
        self._document = document

    def rejoined(self, sentence: str) -> str:
        has_break = "\n" in sentence and _LINE_END_HYPHEN.search(sentence)
        return _BROKEN.sub(self._first_half, sentence) if has_break else sentence

    @cached_property
    def _words(self) -> frozenset[str]:
        """The document's words, without the halves of those that are divided."""
        return frozenset(_WORD.findall(_BROKEN.sub("_", self._document).lower()))

    def _first_half(self, broken: re.Match[str]) -> str:
        left, right = broken["left"].removesuffix("-"), broken["right"]
        if broken["mark"] == "\u00ad":
            return left
        if right in ("and", "or"):
            return f"{left}- "  # as in "short- and long-term"
        return f"{left}-" if self._is_compound(left, right) else left

    def _is_compound(self, left: str, right: str) -> bool:
        last = left.rpartition("-")[2]
        if not (last + right).isalpha() or right[0].isupper() != (last.isupper() and len(last) > 1):
            return True  # as in "24-hour", "anti-American" and "US-based"
        left, last, right = left.lower(), last.lower(), right.lower()
        if left + right in self._words:
            return False
        if f"{left}-{right}" in self._words:
            return True
        if _SUFFIX.fullmatch(right):
            return False
        are_words = min(len(last), len(right)) > 3 and {last, right} <= self._words
        is_phrase = last != left and last in ("of", "to", "the", "by", "a", "in", "and")
        is_usual = _FIRST_PARTS.fullmatch(last) or _LAST_PARTS.fullmatch(right)
        return are_words or is_phrase or bool(is_usual)
