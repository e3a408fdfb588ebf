"""Distinguishes running text from a table without a header, since both have commas."""

import re
from collections.abc import Iterable

_STOPS = (".", "!", "?")
_LABEL = re.compile(r"[\w-]+")


def is_prose(lines: Iterable[str], separator: str) -> bool:
    """Return whether `separator` is punctuation inside a sentence in most lines that have it."""
    votes = [_is_sentence(line.strip().split(separator)) for line in lines if separator in line]
    return 2 * sum(votes) > len(votes)


def _is_sentence(pieces: list[str]) -> bool:
    """In prose, a space follows each separator, and the sentence continues after the first."""
    first, *others = pieces
    if not all(piece[:1] in ("", " ") or piece[0].isdigit() for piece in others):
        return False
    if first.endswith((*_STOPS, '"')) or (others[1:] and _LABEL.fullmatch(others[1].strip())):
        return False
    return others[0].lstrip()[:1].islower() or others[-1].endswith(_STOPS)
