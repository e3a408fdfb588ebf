"""The quantities that T gives: those that it states, and those that follow by arithmetic."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from eop_plugins.edas.quantities import vocabulary
from eop_plugins.edas.quantities.passage import Passage
from eop_plugins.edas.quantities.rewriting import default_preposition, slot
from eop_py import Role
from eop_py.toolkit.polarity import SUBJECTS
from eop_py.toolkit.quantities import (
    TIMES,
    Form,
    Interval,
    Quantity,
    duration_between,
    find_quantities,
    time_after,
)

TOTAL = re.compile(r",? ?\b(?:in total|altogether|in all|combined|a total of|together)\b", re.I)
_REMAINDER = re.compile(r"\b(?:left|remain\w*|now|still)\b", re.I)
_LISTED = re.compile(r"(?: [\w-]+){0,2}?(?:,|,? and) ")
_LISTED_WITH_PHRASES = re.compile(r"(?: [\w-]+){0,4}?(?:,|,? and) ")
_PRONOUNS = {"it", "he", "she", "they", "we", "i", "which", "who", "that"}
_MAX_TERMS = 5
_EDGE_VERBS = {
    **dict.fromkeys(("start", "begin"), (0, "begins")),
    **dict.fromkeys(("end", "finish"), (1, "ends")),
    **{"open": (0, "opens"), "close": (1, "closes")},
}


class Statement(NamedTuple):
    """A text, and the quantity in it that H is to be reworded with."""

    text: str
    quantity: Quantity


class Fact(NamedTuple):
    quantity: Quantity
    sources: tuple[Quantity, ...]
    """The quantities of T that it comes from."""
    statements: tuple[Statement, ...]
    """T as it is, or with the result written in. A sum has one for each term."""
    arithmetic: str = ""


def stated(t: Passage, quantity: Quantity) -> Fact:
    return Fact(quantity, (quantity,), (Statement(t.text, quantity),))


def derived(t: Passage, h: Passage, claimed: Quantity) -> Iterator[Fact]:
    """Yields the facts derived from T that may fill the role of `claimed`."""
    for quantity, span in _periods(t):
        if claimed.dimension == "duration":
            yield from _length_of(t, quantity, span)
        elif claimed.dimension in TIMES and (verb := h.verb(claimed)) is not None:
            yield from _end_of(t, quantity, span, h.tokens[verb].lemma)
    for first, second in pairwise(t.quantities):
        if second.marker in ("until", "till") and first.dimension == second.dimension:
            yield from _until(t, first, second)
        elif first.form is second.form is Form.EXACT and (
            fact := _change(t, first, second) or _from_two_clauses(t, h, first, second)
        ):
            yield fact
    if claimed.dimension not in TIMES and (total := _sum(t, h, claimed)):
        yield total


def _written_in(
    t: Passage, result: Quantity, at: tuple[int, int], words: str, *sources: Quantity, how: str
) -> Fact:
    """The fact, with T's stretch `at` replaced by `words`, in which {} stands for the result."""
    opening, closing = words.split("{}")
    start = at[0] + len(opening)
    text = t.text[: at[0]] + opening + result.text + closing + t.text[at[1] :]
    placed = replace(result, start=start, end=start + len(result.text))
    return Fact(result, sources, (Statement(text, placed),), f"{how} is {result.text}")


def _added(t: Passage, result: Quantity, sentence: str, *sources: Quantity, how: str) -> Fact:
    """The fact, with a sentence that states it put after T."""
    stop = "" if t.text.endswith((".", "!")) else "."
    return _written_in(t, result, (len(t.text),) * 2, f"{stop} {sentence}", *sources, how=how)


def _periods(t: Passage) -> Iterator[tuple[Quantity, Quantity]]:
    """Yields each range of times that something lasted through, with its reading as a time."""
    for quantity in t.quantities:
        span = next((each for each in quantity.readings if each.dimension in TIMES), None)
        if not span or not span.ends:
            continue
        before = {form for token in t.before(quantity, 2) for form in (token.lemma, token.word)}
        lasts = before & (vocabulary.STATES | vocabulary.DURATIONS - {"take", "go"})
        verb = t.verb(quantity)
        is_state = (
            verb is not None and t.tokens[verb].lemma == "be" and verb < t.span(quantity)[0] - 1
        )
        # What happened between two times may have taken only a moment.
        if lasts or is_state or not span.marker.startswith("between"):
            yield quantity, span


def _length_of(t: Passage, quantity: Quantity, span: Quantity) -> Iterator[Fact]:
    readings = [each for each in quantity.readings if each.dimension == span.dimension]
    lengths = [duration_between(*each.ends) for each in readings]
    if not (length := lengths[0]) or len({each and each.text for each in lengths}) > 1:
        return
    if "through" in span.marker and length.unit in ("day", "month", "year"):
        length = _with_value(length, length.named.low + 1, f"{{}} {length.unit}s")
    at = slot(t.text, quantity).start, quantity.end
    yield _written_in(t, length, at, "for {}", quantity, how=f"“{quantity.text}”")


def _end_of(t: Passage, quantity: Quantity, span: Quantity, verb: str) -> Iterator[Fact]:
    """Yields the start or the end of a period, if H's verb asks for one: "opens at 9"."""
    if verb not in _EDGE_VERBS or (quantity.ambiguous and span.dimension != "date"):
        return
    index, phrase = _EDGE_VERBS[verb]
    end = span.ends[index]
    alone = find_quantities(f"{default_preposition(end)} {end.text}")
    if [each.named for each in alone] == [end.named]:  # Not so for the 9 of "9 to 11 pm".
        how = f"the {('start', 'end')[index]} of “{quantity.text}”"
        yield _added(t, end, f"It {phrase} {default_preposition(end)} {{}}.", quantity, how=how)


def _until(t: Passage, first: Quantity, second: Quantity) -> Iterator[Fact]:
    """Yields the duration in "began at 9 and ran until 11"."""
    verb = t.verb(first)
    if verb is None or not _lemmas(t, verb) & vocabulary.STARTS or t.tokens[verb].lemma == "leave":
        return
    ends = [replace(each, interval=each.named, form=Form.EXACT) for each in second.readings]
    if length := duration_between(first, replace(ends[0], alternatives=tuple(ends[1:]))):
        how = f"from {first.text} {second.text}"
        yield _added(t, length, "It lasted for {}.", first, second, how=how)


def _change(t: Passage, first: Quantity, second: Quantity) -> Fact | None:
    """The change in "rose from 10 to 15". Percentages are left out, as they change by points."""
    opening = [token.lemma for token in t.before(first, 1)]
    if opening != ["from"] or t.text[first.end : second.start] != " to ":
        return None
    if first.dimension in (*TIMES, "percent") or first.unit not in ("", second.unit):
        return None
    if first.ambiguous or second.ambiguous:
        return None
    change = _with_value(second, abs(second.named.low - first.named.low))
    at = first.start - len("from "), second.end
    how = f"the change from {first.text} to {second.text}"
    return _written_in(t, change, at, "by {}", first, second, how=how) if change.text else None


def _from_two_clauses(t: Passage, h: Passage, first: Quantity, second: Quantity) -> Fact | None:
    """What follows from two clauses about one subject: "began at 9 and ended at 11"."""
    verbs = t.verb(first), t.verb(second)
    if verbs[0] is None or verbs[1] is None or verbs[0] == verbs[1]:
        return None
    subjects = [{token.lemma for token in t.dependents(v, *SUBJECTS)} for v in (verbs[0], verbs[1])]
    named = [each - _PRONOUNS for each in subjects]
    if all(named) and named[0] != named[1]:
        return None
    did, then = (_lemmas(t, verb) for verb in (verbs[0], verbs[1]))
    result, words, how = None, "", ""
    if did & vocabulary.ENDS - vocabulary.STARTS and then & {"start", "begin"}:
        first, second, did, then = second, first, then, did
    if did & vocabulary.STARTS and then & vocabulary.ENDS and first.dimension in TIMES:
        result = duration_between(first, second)
        words, how = "It lasted for {}.", f"from {first.text} to {second.text}"
        if "open" in did:
            words = "It was open for {}."
        elif did & {"arrive", "check", "move"}:
            words = "The stay lasted for {}."
    if not result and (ends := _other_end(first, second, did, then)):
        result, words, how = ends
    if not result and did & vocabulary.HOLDINGS and _REMAINDER.search(h.text):
        result, words, how = _remainder(first, second, then) or (None, "", "")
    return _added(t, result, words, first, second, how=how) if result else None


def _lemmas(t: Passage, verb: int) -> set[str]:
    """The verb's lemma, with that of the verb it completes: both words of "started working"."""
    token = t.tokens[verb]
    completes = t.analysis.roles[verb] is Role.COMPLEMENT_CLAUSE and token.tag in ("VBG", "VB")
    return {token.lemma, t.tokens[token.head].lemma} if completes else {token.lemma}


def _other_end(
    first: Quantity, second: Quantity, did: set[str], then: set[str]
) -> tuple[Quantity, str, str] | None:
    """The end from the start and the length, or the start from the end and the length."""
    if first.dimension == "duration":
        first, second, did, then = second, first, then, did
    starts, ends = bool(did & vocabulary.STARTS), bool(did & vocabulary.ENDS)
    if did & {"leave", "arrive"}:  # Of a journey.
        starts, ends = "leave" in did, "arrive" in did
    if starts == ends or not then & vocabulary.DURATIONS:
        return None
    if not (time := time_after(first, second, backwards=ends)) or time.ambiguous:
        return None
    verbs = ("left", "arrived") if did & {"leave", "depart", "arrive"} else ("began", "ended")
    words = f"It {verbs[starts]} {default_preposition(time)} {{}}."
    return time, words, f"{second.text} {'after' if starts else 'before'} {first.text}"


def _remainder(
    first: Quantity, second: Quantity, then: set[str]
) -> tuple[Quantity, str, str] | None:
    """The amount after a gain or a loss: "had 10 apples and ate 3" leaves 7."""
    sign = bool(then & vocabulary.GAINS) - bool(then & vocabulary.LOSSES)
    if not sign or not _can_be_added([first, second]) or second.noun not in ("", first.noun):
        return None
    result = _with_value(first, first.named.low + sign * second.named.low)
    if result.named.low <= 0 or not result.text:
        return None
    words = f"That {'makes' if sign > 0 else 'leaves'} {{}} {first.noun}".rstrip() + " now."
    return result, words, f"{first.text} {'plus' if sign > 0 else 'minus'} {second.text}"


def _sum(t: Passage, h: Passage, claimed: Quantity) -> Fact | None:
    """The total of T's amounts, if H speaks of one or T lists them: "3 cats and 2 dogs"."""
    terms = [each for each in t.quantities if each.dimension == claimed.dimension]
    if not 2 <= len(terms) <= _MAX_TERMS or not _can_be_added(terms):
        return None
    gaps = [t.text[first.end : second.start] for first, second in pairwise(terms)]
    listed = all(term.noun for term in terms) and all(map(_LISTED.fullmatch, gaps))
    if listed and claimed.noun not in {term.noun for term in terms}:
        statements = [_alone(t, term, terms) for term in terms]
    elif TOTAL.search(h.text) and not TOTAL.search(t.text) and " of " not in "".join(gaps):
        in_one_clause = all(map(_LISTED_WITH_PHRASES.fullmatch, gaps))
        statements = [
            _alone(t, term, terms) if in_one_clause else Statement(t.text, term) for term in terms
        ]
    else:
        return None
    total = _with_value(replace(terms[0], noun=claimed.noun), sum(q.named.low for q in terms))
    how = f"{' plus '.join(term.text for term in terms)} is {total.text}"
    return Fact(total, tuple(terms), tuple(statements), how) if total.text else None


def _alone(t: Passage, term: Quantity, terms: list[Quantity]) -> Statement:
    """T with only this item of its list."""
    start = terms[0].start
    noun = terms[-1].noun
    rest = t.text[terms[-1].end + 1 + len(noun) :] if noun else "."
    if term is terms[-1]:
        item, rest = t.text[term.start :], ""
    else:
        following = terms[terms.index(term) + 1]
        item = re.sub(r"(?:,|,? and) \Z", "", t.text[term.start : following.start])
    placed = replace(term, start=start, end=start + len(term.text))
    return Statement(t.text[:start] + item + rest, placed)


def _can_be_added(terms: list[Quantity]) -> bool:
    return len({(term.dimension, term.unit, term.per) for term in terms}) == 1 and all(
        term.form is Form.EXACT
        and not term.ambiguous
        and term.dimension not in (*TIMES, "ordinal", "temperature")
        for term in terms
    )


def _with_value(like: Quantity, value: float, template: str = "") -> Quantity:
    """A quantity worded like `like`. Its text is empty if the wording cannot be carried over."""
    value = round(value, 9)
    if not like.unit:
        template = "{}"
    elif not template and (found := re.fullmatch(r"(\D*)([0-9][0-9,.]*)(\D*)", like.text)):
        is_plain = found[2].replace(",", "") == f"{like.named.low:.12g}" or "." in found[2]
        template = f"{found[1]}{{}}{found[3]}" if is_plain and "illion" not in found[3] else ""
    interval = Interval(value, value)
    text = template.replace("{}", f"{value:,.12g}")
    return replace(like, text=text, interval=interval, named=interval)
