"""What an edit does to meaning, how a context changes that, and how edits add up."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.polarity import Polarity


class Change(StrEnum):
    """How the new phrase relates to the old one."""

    EQUAL = auto()
    BROADER = auto()
    NARROWER = auto()
    EXCLUSIVE = auto()
    INDEPENDENT = auto()

    @property
    def converse(self) -> "Change":
        return _CONVERSES.get(self, self)


_CONVERSES = {Change.BROADER: Change.NARROWER, Change.NARROWER: Change.BROADER}


class Reason(StrEnum):
    """The sort of an edit, as an explanation names it."""

    MODIFIER = "a modifier"
    """An adjective that is listed as descriptive."""
    OTHER_ADJECTIVE = "an adjective"
    NOUN_MODIFIER = "a noun modifier"
    NUMERAL = "a numeral"
    ADVERB = "an adverb"
    PHRASE = "a prepositional phrase"
    CLAUSE = "a clause"
    OBJECT = "an object"
    OTHER_WORDS = "other words"
    ASIDE = "an aside"
    EMPHASIS = "emphasis"
    CONJUNCT = "a conjunct"
    DISJUNCT = "a disjunct"
    QUANTIFIER = "a quantifier"
    NUMBER = "a number"
    ARTICLE = "an article"
    AGREEMENT = "agreement"
    OWN_SYNONYM = "a synonym in your rules"
    RELATED_NOUN = "a related noun"
    RELATED_WORD = "a related word"
    OPPOSITE = "an opposite"
    CONTRARY = "the other end of a scale, which has a middle"
    CONVERSE = "the converse"
    UNFINISHED = "an act that may not have been finished"
    NOT_BOTH = "one of two that are denied only together"
    OTHER_TERM = "another term"
    PERIOD = "a part of a period"
    KIND = "a kind of it"
    REFEREED = "a related phrase"
    GUESSED = "a probably related phrase"


BEFORE_NOUN = frozenset({Reason.MODIFIER, Reason.OTHER_ADJECTIVE, Reason.NOUN_MODIFIER})


class Addition(NamedTuple):
    """How a sentence with some added words relates to the sentence without them."""

    change: Change
    reason: Reason
    strict: bool = True


class Edit(NamedTuple):
    """Some tokens of T become some tokens of H. Either range may be empty."""

    t: range
    h: range
    change: Change
    reason: Reason
    strict: bool = True
    """False if the two might well mean the same."""
    source: str | None = None
    """The resource and its relation, if the change was looked up."""
    phrases: tuple[Phrase, Phrase] | None = None
    """The phrases of T and of H, if the knowledge lists either of them."""
    in_domain: bool = False
    """Whether the relation that was looked up is `in_domain`, as the user's own rules are."""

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
