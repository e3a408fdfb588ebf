"""What an edit does to meaning, how a context changes that, and how edits add up."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from eop_py.toolkit.polarity import Polarity


class Change(StrEnum):
    """What the new phrase is to the old one."""

    EQUAL = auto()
    BROADER = auto()
    NARROWER = auto()
    EXCLUSIVE = auto()
    INDEPENDENT = auto()

    @property
    def converse(self) -> "Change":
        return _CONVERSES.get(self, self)


_CONVERSES = {Change.BROADER: Change.NARROWER, Change.NARROWER: Change.BROADER}


class Addition(NamedTuple):
    """What a sentence with some words is to the sentence without them."""

    change: Change
    reason: str
    strict: bool = True


class Edit(NamedTuple):
    """Some tokens of T become some tokens of H. Either may be none."""

    t: range
    h: range
    change: Change
    reason: str
    strict: bool = True
    """False if the two might well mean the same."""
    source: str | None = None
    """The resource and its relation, if the change was looked up."""

    @property
    def reversed(self) -> "Edit":
        return self._replace(t=self.h, h=self.t, change=self.change.converse)


def project(change: Change, polarity: Polarity) -> Change:
    """What a change to a phrase does to the sentence around it."""
    if change is Change.EQUAL or polarity is Polarity.UPWARD:
        return change
    return change.converse if polarity is Polarity.DOWNWARD else Change.INDEPENDENT


def join(changes: Iterable[Change]) -> Change | None:
    """What the changes do together, or None if that cannot be told."""
    real = [change for change in changes if change is not Change.EQUAL]
    if len(set(real)) > 1 or real.count(Change.EXCLUSIVE) > 1:
        return None
    return real[0] if real else Change.EQUAL
