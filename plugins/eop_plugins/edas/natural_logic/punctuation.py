"""Blocks proofs where punctuation or symbols carry meaning that the words do not show."""

import re
from collections.abc import Sequence

from eop_plugins.edas.natural_logic.relations import Edit
from eop_plugins.edas.natural_logic.wording import PAUSES, Wording

_OPENING = frozenset("([{\u201c\u2018\u00ab")
_CLOSING = frozenset(")]}\u201d\u2019\u00bb")
_STRAIGHT = frozenset({'"', "'", "`", "``", "''"})
_MARKS = _OPENING | _CLOSING | _STRAIGHT
_WORD = re.compile(r"[,-]|['\u2019]?[^\W_][\w'\u2019.,-]*")
_ENDINGS = frozenset(",.!;:")
_CLITICS = ("'", "\u2019", "n't", "n\u2019t")


def is_plain_text(side: Wording, span: range) -> bool:
    """Whether these tokens are whole words, with no symbol, outside brackets and quotations."""
    tokens = side.analysis.tokens
    if not all(_is_word(token.word) for token in tokens[span.start : span.stop]):
        return False
    return not (_is_enclosed(side, span.start) or (span and _is_part_of_word(side, span)))


def _is_word(word: str) -> bool:
    return bool(_WORD.fullmatch(word))


def _is_enclosed(side: Wording, index: int) -> bool:
    """Whether a bracket or a quotation is open here."""
    if _MARKS.isdisjoint(side.text):
        return False
    marks = [token.word for token in side.analysis.tokens[:index] if token.tag != "POS"]
    opened = sum((mark in _OPENING) - (mark in _CLOSING) for mark in marks)
    return opened != 0 or sum(mark in _STRAIGHT for mark in marks) % 2 == 1


def _is_part_of_word(side: Wording, span: range) -> bool:
    """Whether no space separates the span from its neighbour: "C" in "C#", "5" in "$5"."""
    text, tokens = side.text, side.analysis.tokens
    start, end = tokens[span.start].start, tokens[span[-1]].end
    before, after = text[start - 1 : start], text[end:]
    return bool(before.strip()) or not (
        after[:1] in ("", " ")
        or after.startswith(_CLITICS)
        or (after[0] in _ENDINGS and not after[1:2].isalnum())
    )


def is_set_off(side: Wording, span: range) -> bool:
    """Whether a comma or a full stop comes just before the span: "Al, [who paid]"."""
    return span.start > 0 and side.analysis.tokens[span.start - 1].word in PAUSES


def same_pauses(t: Wording, h: Wording, edits: Sequence[Edit]) -> bool:
    """Whether the words that stay have the same commas and full stops between them.

    "The guests, who paid, left" speaks of all the guests, and without its commas it does not.
    """
    if not (_has_pause(t) or _has_pause(h)):
        return True
    t_pauses, h_pauses = _pauses(t, [e.t for e in edits]), _pauses(h, [e.h for e in edits])
    return all(None in pair or pair[0] == pair[1] for pair in zip(t_pauses, h_pauses, strict=False))


def _has_pause(side: Wording) -> bool:
    return not PAUSES.isdisjoint(side.text[:-1])


def _pauses(side: Wording, edited: Sequence[range]) -> list[bool | None]:
    """For each word that stays, whether a pause comes before it. None next to an edit."""
    kept = [index for index in side.at if not any(index in span for span in edited)]
    return [
        None
        if any(before < span.start <= index for span in edited if span)
        else is_set_off(side, range(index, index + 1))
        for before, index in zip([-1, *kept], kept, strict=False)
    ]
