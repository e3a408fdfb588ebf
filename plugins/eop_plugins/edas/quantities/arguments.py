"""Finds the ways in which a pair's quantities may settle it."""

import re
from itertools import product
from typing import NamedTuple

from eop_plugins.edas.quantities import vocabulary
from eop_plugins.edas.quantities.direction import Direction, direction
from eop_plugins.edas.quantities.facts import TOTAL, Fact, derived, stated
from eop_plugins.edas.quantities.judging import Finding, judge
from eop_plugins.edas.quantities.passage import Passage
from eop_plugins.edas.quantities.qualified import with_dropped_qualifier
from eop_plugins.edas.quantities.rewriting import QUANTITY, frame, reworded, same_preposition
from eop_py import AnalysedPair, Label, Role
from eop_py.toolkit.languages import is_english_pair
from eop_py.toolkit.quantities import TIMES, Form, Quantity, Verdict, compare, find_quantities

_MAX_CLAIMED = 8
_MAX_CANDIDATES = 2
_MAX_ARGUMENTS = 4
_NEARBY = 6
_TIME_ZONE = re.compile(r"\b(?:[A-Z]{1,2}[SD]T|[ECMP]T|UTC|GMT|CET|[A-Z]\w+ time|local time)\b")
_DIFFERENCE_WORDS = {"to", "by", "in", "total", "altogether", *vocabulary.COMPARATIVES}


class Argument(NamedTuple):
    """One way to match H's quantities with T's, and what follows if it is the right one."""

    findings: tuple[Finding, ...]
    questions: tuple[tuple[str, str], ...] = ()
    """The pairs that must all be entailments for the match to hold. Empty for the same wording."""

    @property
    def label(self) -> Label:
        labels = {finding.label for finding in self.findings}
        order = (Label.CONTRADICTION, Label.NEUTRAL, Label.ENTAILMENT)
        return next(label for label in order if label in labels)


def arguments(pair: AnalysedPair) -> list[Argument]:
    """One argument if the wording leaves no doubt, and otherwise one for each likely match."""
    t, h = Passage(pair.text, pair.t), Passage(pair.hypothesis, pair.h)
    if not 0 < len(h.quantities) <= _MAX_CLAIMED or not t.quantities or "?" in h.text:
        return []
    if _times_interact(t, h):
        return []
    found = _in_the_same_words(t, h)
    if found is None:
        found = _negated(t, h) or _in_other_words(t, h)
    return found if found and is_english_pair(t.text, h.text) else []


def _times_interact(t: Passage, h: Passage) -> bool:
    """Whether H's times cannot be compared one by one: "before 3 pm on Friday", or time zones."""
    times = [quantity for quantity in h.quantities if quantity.dimension in TIMES]
    known = {quantity.text.lower() for quantity in t.quantities}
    new = [time for time in times if time.text.lower() not in known]
    if len(new) > 1 and any(time.form is Form.BOUND for time in new):
        return True
    zones = [set(_TIME_ZONE.findall(side.text)) for side in (t, h)]
    return any(time.dimension == "clock" for time in new) and zones[0] != zones[1]


def _in_the_same_words(t: Passage, h: Passage) -> list[Argument] | None:
    """The argument for two sides that differ only in their quantities. None for any others."""
    if len(t.quantities) != len(h.quantities):
        return None
    pairs = list(zip(t.quantities, h.quantities, strict=True))
    same = frame(t.text, t.quantities) == frame(h.text, h.quantities)
    if not same and frame(t.text, t.quantities, _DIFFERENCE_WORDS) != frame(
        h.text, h.quantities, _DIFFERENCE_WORDS
    ):
        return None
    findings = []
    for known, claimed in pairs:
        fact = stated(t, known)
        if t.is_difference(known) != h.is_difference(claimed) and known.named == claimed.named:
            reason = f"“{claimed.text}” is a difference on one side, and a level on the other"
            return [Argument((Finding(fact, claimed, Label.NEUTRAL, reason),))]
        if not same_preposition(t.text, known, h.text, claimed):
            return None
        if (known.text.lower(), known.per) != (claimed.text.lower(), claimed.per):
            findings.append(judge(t, h, fact, claimed))
    settled = tuple(finding for finding in findings if finding)
    if not settled or len(settled) < len(findings):
        return None
    if len(settled) > 1 and sorted(q.text for q in t.quantities) == sorted(
        q.text for q in h.quantities
    ):
        return []  # The items of a list may only have changed places.
    argument = Argument(settled)
    return (
        [argument] if same or (argument.label is Label.NEUTRAL and TOTAL.search(h.text)) else None
    )


def _negated(t: Passage, h: Passage) -> list[Argument]:
    """For sides that differ in a quantity and a "not": "cost $40", "did not cost over $50"."""
    if len(t.quantities) != 1 or len(h.quantities) != 1:
        return []
    (t_words, t_not), (h_words, h_not) = _without_negation(t), _without_negation(h)
    if t_words != h_words or t_not + h_not != 1:
        return []
    asserting, denying = (t, h) if h_not else (h, t)
    asserted, denied = asserting.quantities[0], denying.quantities[0]
    ways = direction(asserting, asserted), direction(denying, denied)
    if ways != (Direction.UPWARD, Direction.DOWNWARD) or asserted.text == denied.text:
        return []
    if {asserted.marker, denied.marker} & {"until", "till", "since"}:
        return []
    comparison = compare(asserted, denied)
    if comparison.verdict is Verdict.IMPLIES and not comparison.rounded:
        label = Label.CONTRADICTION
    elif comparison.verdict is Verdict.EXCLUDES and h_not and denied.form is Form.BOUND:
        label = Label.ENTAILMENT
    else:
        return []
    reason = f"{comparison.reason}, and the {'hypothesis' if h_not else 'text'} denies that"
    return [Argument((Finding(stated(t, t.quantities[0]), h.quantities[0], label, reason),))]


def _without_negation(side: Passage) -> tuple[list[str], int]:
    span, roles = side.span(side.quantities[0]), side.analysis.roles
    lemmas, negations = [], 0
    for index, token in enumerate(side.tokens):
        if index in span:
            lemmas += [QUANTITY] * (index == span.start)
        elif roles[index] is Role.NEGATION:
            negations += 1
        elif token.lemma not in ("do", "at", "on", "in", "for", "."):
            lemmas.append(token.lemma)
    return lemmas, negations


def _in_other_words(t: Passage, h: Passage) -> list[Argument]:
    """Each argument asks whether T entails H once H has T's own quantities."""
    choices = [found for claimed in h.quantities if (found := _candidates(t, h, claimed))]
    if not choices:
        return []
    if len(choices) > 1:  # A derived result is written into T, and T can take only one.
        choices = [[each for each in found if not each.fact.arithmetic] for found in choices]
    matches = list(product(*choices))
    if len(matches) > _MAX_ARGUMENTS:
        return []
    likely = [
        Argument(with_dropped_qualifier(t, h, match), _questions(h, match)) for match in matches
    ]
    return [argument for argument in likely if not argument.questions][:1] or likely


def _questions(h: Passage, match: tuple[Finding, ...]) -> tuple[tuple[str, str], ...]:
    if len(match) > 1:
        changes = [(each.claimed, *each.fact.statements[0]) for each in match]
        return ((changes[0][1], reworded(h.text, changes)),)
    claimed, statements = match[0].claimed, match[0].fact.statements
    questions = [(text, reworded(h.text, [(claimed, text, known)])) for text, known in statements]
    if len(questions) > 1:  # Each term of a sum is only a part of the total.
        return tuple((text, TOTAL.sub("", part).strip()) for text, part in questions)
    text, hypothesis = questions[0]
    frames = [
        frame(side, found := find_quantities(side)) + [q.text for q in found]
        for side in (text, hypothesis)
    ]
    same = frames[0] == frames[1] and same_preposition(text, statements[0][1], h.text, claimed)
    return () if same else ((text, hypothesis),)


def _candidates(t: Passage, h: Passage, claimed: Quantity) -> list[Finding]:
    """Compares `claimed` with each quantity of T that may fill the same role."""
    if claimed.dimension == "ordinal" or claimed.text.lower() == "one":
        return []
    results = [fact for fact in derived(t, h, claimed) if _comparable(fact.quantity, claimed)]
    sums = [fact for fact in results if len(fact.statements) > 1]
    plain = [
        stated(t, known)
        for known in t.quantities
        if _comparable(known, claimed) and t.is_difference(known) == h.is_difference(claimed)
    ]
    if not results and (
        any(fact.quantity.text.lower() == claimed.text.lower() for fact in plain)
        or all(_needs_no_arithmetic(fact.quantity, claimed) for fact in plain)
    ):
        return []
    same_noun = [fact for fact in plain if fact.quantity.noun == claimed.noun]
    plain = sorted(same_noun or plain, key=lambda fact: -_shared_words(t, h, fact, claimed))
    used = {source for fact in results for source in fact.sources if source.ends}
    plain = [fact for fact in plain if fact.quantity not in used]
    facts = sums or [*results, *plain][:_MAX_CANDIDATES]
    findings = [judge(t, h, fact, claimed) for fact in facts]
    settled = [finding for finding in findings if finding]
    if len(settled) < len(findings) or (not results and _may_be_combined(t, plain, claimed)):
        return [finding for finding in settled if finding.label is Label.ENTAILMENT]
    return settled


def _needs_no_arithmetic(known: Quantity, claimed: Quantity) -> bool:
    """Whether the two are exact and in one unit. A checkpoint compares those well by itself."""
    kinds = {(each.form, each.dimension, each.unit, each.per) for each in (known, claimed)}
    return len(kinds) == 1 and known.form is Form.EXACT and known.dimension != "clock"


def _comparable(known: Quantity, claimed: Quantity) -> bool:
    return compare(known, claimed).verdict is not Verdict.UNRELATED


def _shared_words(t: Passage, h: Passage, fact: Fact, claimed: Quantity) -> int:
    t_words, h_words = (
        {
            token.lemma
            for token in (*side.before(quantity, _NEARBY), *side.after(quantity, _NEARBY))
            if token.pos in ("NOUN", "PROPN", "VERB", "ADJ")
        }
        for side, quantity in ((t, fact.quantity), (h, claimed))
    )
    return len(t_words & h_words)


def _may_be_combined(t: Passage, facts: list[Fact], claimed: Quantity) -> bool:
    """Whether `claimed` may come from T by arithmetic that is not safe to do here."""
    if claimed.dimension in TIMES:
        lacks_year = any(fact.quantity.dimension != claimed.dimension == "date" for fact in facts)
        has_length = any(quantity.dimension == "duration" for quantity in t.quantities)
        return lacks_year or (has_length and claimed.form is Form.EXACT)
    amounts = [q.named.low for q in t.quantities if q.dimension not in TIMES][:20]
    results = {sum(fact.quantity.named.low for fact in facts)} if len(facts) > 1 else set()
    for index, first in enumerate(amounts):
        for second in amounts[index + 1 :]:
            low, high = sorted((first, second))
            results |= {low + high, high - low, low * high, low * high / 100, high / (low or 1)}
    if claimed.form is not Form.EXACT and len({fact.quantity.noun for fact in facts}) < 2:
        return False
    low, high = claimed.interval[:2]
    return any(low <= round(result, 9) <= high for result in results)
