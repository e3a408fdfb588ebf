"""Reads each difference between two sentences as edits whose effect on meaning is known."""

import re
from collections.abc import Iterator

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.differences import Difference, slack
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.modifiers import addition
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.substitutions import substitution
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Role
from eop_py.toolkit.polarity import SUBJECTS

_EXISTENTIAL = frozenset({"a", "some", "any", "ever"})
_ARTICLES = _EXISTENTIAL | {"the"}
_AFTER_FIXED_A = frozenset({"few", "little", "lot", "bit", "couple", "number", "more", "longer"})
_BEFORE_NO_SCALE = frozenset({"at", "the", "too", "so", "as", "how", "very", "quite"})
_SMALL_AMOUNTS = frozenset({"several", "a few", "some", "any", ""})
_BOUNDS = frozenset({"least", "most", "than", "over", "under"})
_DIGITS = re.compile(r"\d{1,3}(,\d{3})*(\.\d+)?|\d+(\.\d+)?")


def read_edits(
    t: Wording, h: Wording, differences: list[Difference], meanings: Meanings
) -> list[Edit] | None:
    """The edits that the differences make, or None if any difference has no known effect."""
    edits, free = [], 0
    for difference in differences:
        steps = range(slack(t, h, difference, difference.t.start - free) + 1)
        readings = (_read(t, h, difference.shifted(-step), meanings) for step in steps)
        found = next((reading for reading in readings if reading is not None), None)
        if found is None:
            return None
        edits += found
        free = difference.t.stop
    return edits


def _read(t: Wording, h: Wording, difference: Difference, meanings: Meanings) -> list[Edit] | None:
    """Reads one difference as a change of quantifier, article, modifier or word, or as several."""
    if edit := _on_scale(t, h, difference):
        return [edit]
    if not (difference.t and difference.h) and (edit := _added(t, h, difference, meanings)):
        return [edit]
    edits = []
    opening = Difference(_article(t, difference.t), _article(h, difference.h))
    if opening.t or opening.h:
        if not (edit := _articles(t, h, opening)):
            return None
        edits.append(edit)
        difference = Difference(difference.t[len(opening.t) :], difference.h[len(opening.h) :])
        if not (difference.t or difference.h):
            return edits
        if not (difference.t and difference.h):
            return [*edits, edit] if (edit := _added(t, h, difference, meanings)) else None
    for core, rest in _splits(difference):
        extra = _added(t, h, rest, meanings) if rest else None
        if (extra or not rest) and (swap := substitution(t, h, core, meanings)):
            return [*edits, swap, extra] if extra else [*edits, swap]
    return None


def _splits(difference: Difference) -> Iterator[tuple[Difference, Difference | None]]:
    """Yields each way to read the difference as a substitution and an optional added modifier."""
    t, h = difference
    if not (t and h):
        return
    if len(t) <= 3 and len(h) <= 3:
        yield difference, None
    for size in (1, 2):
        if len(t) > size and len(h) <= 2:
            yield Difference(t[-size:], h), Difference(t[:-size], h[:0])
            yield Difference(t[:size], h), Difference(t[size:], h[len(h) :])
        if len(h) > size and len(t) <= 2:
            yield Difference(t, h[-size:]), Difference(t[:0], h[:-size])
            yield Difference(t, h[:size]), Difference(t[len(t) :], h[size:])


def _added(t: Wording, h: Wording, difference: Difference, meanings: Meanings) -> Edit | None:
    if difference.t:
        edit = _added(h, t, Difference(difference.h, difference.t), meanings)
        return edit.reversed if edit else None
    found = addition(h, difference.h, meanings)
    return Edit(t.tokens(difference.t), h.tokens(difference.h), *found) if found else None


def _on_scale(t: Wording, h: Wording, difference: Difference) -> Edit | None:
    """The edit that swaps a quantifier or bound: "all" to "some", "at least 5" to "at least 3"."""
    old = " ".join(t.words[difference.t.start : difference.t.stop])
    new = " ".join(h.words[difference.h.start : difference.h.stop])
    if {old, new} <= {*_ARTICLES, ""}:
        return None
    places = t.tokens(difference.t), h.tokens(difference.h)
    for scale in vocabulary.SCALES:
        if old in scale and new in scale and t.word(difference.t.start - 1) not in _BEFORE_NO_SCALE:
            strict = not {old, new} <= _SMALL_AMOUNTS
            return Edit(*places, _by_strength(-scale[old], -scale[new]), Reason.QUANTIFIER, strict)
    before, after = _value(old), _value(new)
    bounded = t.word(difference.t.start - 1) in _BOUNDS
    if before is None or after is None or not (bounded or before == after):
        return None
    return Edit(*places, _by_strength(before, after), Reason.NUMBER)


def _by_strength(old: float, new: float) -> Change:
    return Change.EQUAL if old == new else Change.BROADER if old > new else Change.NARROWER


def _value(word: str) -> float | None:
    if _DIGITS.fullmatch(word):
        return float(word.replace(",", ""))
    return vocabulary.NUMBERS.get(word)


def _article(side: Wording, positions: range) -> range:
    opens = bool(positions) and side.words[positions.start] in _ARTICLES
    return positions[: opens and side.word(positions.start + 1) not in _AFTER_FIXED_A]


def _articles(t: Wording, h: Wording, difference: Difference) -> Edit | None:
    """The edit that changes an article.

    "A", "some", "any" and no article are equivalent. "The" is narrower, since it also says which.
    """
    old = t.words[difference.t.start] if difference.t else ""
    new = h.words[difference.h.start] if difference.h else ""
    side, position = (t, difference.t.start) if old else (h, difference.h.start)
    tokens, roles = side.analysis.tokens, side.analysis.roles
    index = side.at[position]
    if side.words[position] != "ever" and roles[index] not in (Role.DETERMINER, Role.NEGATION):
        return None
    change = Change.EQUAL
    # By the convention of entailment data, both sentences have the same subject.
    noun = tokens[index].head
    subject = roles[noun] in SUBJECTS and tokens[tokens[noun].head].head < 0
    same = old == new or (old and new and subject)
    if "the" in (old, new) and not same:
        change = Change.BROADER if old == "the" else Change.NARROWER
    return Edit(
        t.tokens(difference.t), h.tokens(difference.h), change, Reason.ARTICLE, strict=False
    )
