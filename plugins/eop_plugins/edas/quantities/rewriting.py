"""The words around a pair's quantities, and H reworded with T's quantities."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from eop_plugins.edas.quantities.passage import words
from eop_py.toolkit.quantities import TIMES, Form, Quantity

_BEFORE_TIME = re.compile(r"\b(?:(at|on|in|during) )?(?:the (?:year |month of )?)?\Z", re.I)
_BEFORE_DURATION = re.compile(r"\b(?:(for|in) )?\Z", re.I)
_TAKES = re.compile(r"\b(?:takes?|took|lasts?|lasted|is|was) \Z", re.I)
_IGNORED = {".", ",", "!"}
_PLACING = {"within", "before", "after", "sooner than", "later than", "earlier than"}
_EXCEEDS = {"exceed": "are", "exceeds": "is", "exceeded": "was"}
QUANTITY = "<quantity>"


class Slot(NamedTuple):
    """Where a quantity starts, counting the preposition before it."""

    start: int
    preposition: str = ""


def slot(text: str, quantity: Quantity) -> Slot:
    if quantity.dimension not in (*TIMES, "duration", "working time"):
        return Slot(quantity.start)
    pattern = _BEFORE_TIME if quantity.dimension in TIMES else _BEFORE_DURATION
    found = pattern.search(text, max(0, quantity.start - 25), quantity.start)
    return Slot(found.start(), (found[1] or "").lower()) if found else Slot(quantity.start)


def default_preposition(time: Quantity) -> str:
    return "at" if time.dimension == "clock" else "on" if time.unit == "day" else "in"


def frame(text: str, quantities: Sequence[Quantity], ignoring: Collection[str] = ()) -> list[str]:
    """The text's words, with a placeholder for each quantity and its preposition."""
    found, at = [], 0
    for quantity in quantities:
        found += [*words(text[at : slot(text, quantity).start]), QUANTITY]
        at = quantity.end
    found += words(text[at:])
    return [word for word in found if word not in _IGNORED and word not in ignoring]


def same_preposition(text: str, known: Quantity, hypothesis: str, claimed: Quantity) -> bool:
    """Whether the prepositions mean the same. Those of "in an hour" and "for an hour" do not."""
    if known.dimension in TIMES:
        return True
    senses = {
        "in" if quantity.marker in _PLACING else slot(side, quantity).preposition
        for side, quantity in ((text, known), (hypothesis, claimed))
    }
    return senses != {"in", "for"}


def reworded(hypothesis: str, changes: Sequence[tuple[Quantity, str, Quantity]]) -> str:
    """H with T's quantities. Each change is H's quantity, a text, and that text's quantity."""
    for claimed, text, known in sorted(changes, key=lambda change: -change[0].start):
        start, wording = _wording(hypothesis, claimed, text, known)
        if start == 0:
            wording = wording[:1].upper() + wording[1:]
        elif known.start == 0 and known.dimension not in TIMES:
            wording = wording[:1].lower() + wording[1:]
        stop = "." if claimed.end == len(hypothesis) and claimed.text.endswith(".") else ""
        hypothesis = hypothesis[:start] + wording + stop + hypothesis[claimed.end :]
    return hypothesis


def _wording(hypothesis: str, claimed: Quantity, text: str, known: Quantity) -> tuple[int, str]:
    """Where the replacement starts in H, and its words."""
    old, new = slot(hypothesis, claimed), slot(text, known)
    if claimed.dimension in TIMES:
        if not old.preposition and claimed.form is Form.EXACT:
            return claimed.start, known.text
        wording = text[new.start : known.end]
        if new.preposition or known.form is not Form.EXACT:
            return old.start, wording[:1].lower() + wording[1:]
        return old.start, f"{default_preposition(known)} {wording}"
    if known.marker in _EXCEEDS:
        known = replace(known, text=f"more than{known.text[len(known.marker) :]}")
    if claimed.marker in _EXCEEDS:
        return claimed.start, f"{_EXCEEDS[claimed.marker]} {known.text}"
    if known.marker in _PLACING:
        return old.start, known.text
    if claimed.marker in _PLACING and not _TAKES.search(hypothesis, 0, claimed.start):
        return old.start, f"in {known.text}"
    return claimed.start, known.text
