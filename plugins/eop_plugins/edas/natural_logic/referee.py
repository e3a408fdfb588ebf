"""Asks another EDA which of two phrases is the narrower, where no rule or resource can tell.

A neural model knows that quarters are coins, but not what "no" does to that. So it is shown the
two phrases without their operators, and the projection stays here.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.differences import Difference, middle
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.safety import is_safe_to_referee
from eop_plugins.edas.natural_logic.steps import Step, composed, operator_names
from eop_plugins.edas.natural_logic.upward import is_plainly_upward
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import EDA, Role, Token
from eop_py.toolkit.polarity import NOUNS, VERBS, Polarity, Scope
from eop_py.toolkit.referees import ask

_ANY = re.compile(r"\bany(?=(one|body|thing|where)?\b)")
_MARGIN = 0.5
"""How much more probable entailment must be one way than the other."""
_WIDE_MARGIN = 0.75
"""An answer with a smaller margin counts as a weaker kind of proof."""
_MAX_REPLACED_WORDS = 4
_KIND_QUESTION = "This is some kind of {}.", "This is {}."
_ARTICLES = frozenset({"a", "some", "any"})


class _Question(NamedTuple):
    t: range
    h: range
    statements: tuple[str, str]
    polarity: Polarity
    operators: tuple[str, ...]
    above: tuple[Scope, ...]


class Referee:
    def __init__(self, eda: EDA, name: str) -> None:
        self.eda = eda
        self._name = name

    def steps(self, pairs: Sequence[tuple[Wording, Wording]]) -> list[Step | None]:
        """For each pair, the one step that turns T into H, if the referee is sure of it."""
        steps: list[Step | None] = [None] * len(pairs)
        asked = {at: question for at, pair in enumerate(pairs) if (question := _question(*pair))}
        phrases = {at: _both_ways("{}", "{}", *each.statements) for at, each in asked.items()}
        for at, lead in self._leads(phrases).items():
            reason = Reason.REFEREED if abs(lead) > _WIDE_MARGIN else Reason.GUESSED
            steps[at] = self._step(asked[at], lead, reason)
        # A checkpoint often confuses a noun with its hypernym in a sentence, so the two nouns are
        # also compared on their own.
        for at, pair in enumerate(pairs):
            if at not in asked and (question := _upward_question(*pair)):
                asked[at] = question
        kinds = {
            at: _both_ways(*_KIND_QUESTION, *nouns)
            for at in asked
            if steps[at] is None and (nouns := _swapped_nouns(*pairs[at]))
        }
        for at, lead in self._leads(kinds).items():
            # A broader noun under no operator is left to an EDA that reads the whole pair.
            if asked[at].above or lead < 0:
                steps[at] = self._step(asked[at], lead, Reason.KIND)
        return steps

    def _leads(self, questions: dict[int, list[tuple[str, str]]]) -> dict[int, float]:
        """How much more probable entailment is from T's phrase to H's than back.

        Close calls are left out.
        """
        if not questions:
            return {}
        asked = [pair for both in questions.values() for pair in both]
        entails = {pair: row[0] for pair, row in ask(self.eda, asked).items()}
        leads = {at: entails[there] - entails[back] for at, (there, back) in questions.items()}
        return {at: lead for at, lead in leads.items() if abs(lead) > _MARGIN}

    def _step(self, question: _Question, lead: float, reason: Reason) -> Step:
        change = Change.BROADER if lead > 0 else Change.NARROWER
        edit = Edit(question.t, question.h, change, reason, source=self._name)
        return Step(edit, question.polarity, question.operators, question.above)


def _both_ways(text: str, hypothesis: str, old: str, new: str) -> list[tuple[str, str]]:
    return [(text.format(one), hypothesis.format(other)) for one, other in ((old, new), (new, old))]


def _swapped_nouns(t: Wording, h: Wording) -> tuple[str, str] | None:
    """The two nouns, if the sentences differ only in one common noun and perhaps its article."""
    nouns = []
    for side, positions in zip((t, h), middle(t.words, h.words), strict=True):
        own = [side.at[position] for position in positions if side.words[position] not in _ARTICLES]
        if len(own) != 1 or side.analysis.roles[own[0]] is Role.COMPOUND:
            return None
        token = side.analysis.tokens[own[0]]
        if token.pos not in NOUNS or not token.word.islower() or token.lemma in vocabulary.TIMES:
            return None
        nouns.append(token)
    return None if nouns[0].lemma == nouns[1].lemma else (nouns[0].word, nouns[1].word)


def _upward_question(t: Wording, h: Wording) -> _Question | None:
    """The question about two swapped nouns, if no operator governs them."""
    changed, nouns = middle(t.words, h.words), _swapped_nouns(t, h)
    if t.negations or h.negations or not nouns or not _is_plain(t, h, changed):
        return None
    spans = t.tokens(changed.t), h.tokens(changed.h)
    sides = list(zip((t, h), spans, strict=True))
    if any(span[-1] in scope.tokens for side, span in sides for scope in side.scopes):
        return None
    # In "a degree of risk" or "a law degree", the noun has a sense that it lacks alone.
    before = t.analysis.tokens[max(spans[0].start - 1, 0)]
    if t.word(changed.t.stop) == "of" or (before.pos in NOUNS and before.head == spans[0][-1]):
        return None
    # One good parse is enough: the structure is the same, and the rarer noun is often misparsed.
    if not any(
        is_safe_to_referee(side, span, ()) and is_plainly_upward(side, span[-1])
        for side, span in sides
    ):
        return None
    return _Question(*spans, nouns, Polarity.UPWARD, (), ())


def _question(t: Wording, h: Wording) -> _Question | None:
    """The question about the innermost operator's scope, if all that differs lies inside it."""
    changed = middle(t.words, h.words)
    if t.negations or h.negations or not _is_plain(t, h, changed):
        return None
    sides = [
        (side, positions) for side, positions in zip((t, h), changed, strict=True) if positions
    ]
    contexts = [_enclosing(side, side.tokens(positions)) for side, positions in sides]
    polarities = {composed(above) if above else None for above in contexts}
    polarity = polarities.pop() if len(polarities) == 1 else None
    if polarity is None:
        return None
    entails = None
    if len(sides) == 1:
        entails = polarity is (Polarity.DOWNWARD if changed.h else Polarity.UPWARD)
    for (side, positions), above in zip(sides, contexts, strict=True):
        if not is_safe_to_referee(side, side.tokens(positions), above, entails):
            return None
    margins = [_margins(*side, above) for side, above in zip(sides, contexts, strict=True)]
    left, right = (min(counts) for counts in zip(*margins, strict=True))
    t_span = t.tokens(range(changed.t.start - left, changed.t.stop + right))
    h_span = h.tokens(range(changed.h.start - left, changed.h.stop + right))
    if not (t_span and h_span):
        return None
    opening = _opening(t.analysis.tokens[t_span.start], h.analysis.tokens[h_span.start])
    statements = _statement(opening, t.quote(t_span)), _statement(opening, h.quote(h_span))
    operators = operator_names(sides[0][0], contexts[0])
    return _Question(t_span, h_span, statements, polarity, operators, tuple(contexts[0]))


def _is_plain(t: Wording, h: Wording, changed: Difference) -> bool:
    """Whether the change is small, and has no word such as "fake" or "may" that blocks a proof."""
    if min(len(changed.t), len(changed.h)) > _MAX_REPLACED_WORDS:
        return False
    if any(
        " ".join(side.words[span.start : span.stop]) in vocabulary.EVERYWHERE
        for side, span in zip((t, h), changed, strict=True)
    ):
        return False
    old, new = (
        [side.analysis.tokens[side.at[position]] for position in positions]
        for side, positions in zip((t, h), changed, strict=True)
    )
    # A toy car is no car, but it is a toy.
    kept = {token.lemma for token in old} & {token.lemma for token in new}
    # A number inside an added phrase is part of a description: "a cold [lasting two weeks]".
    described = bool(old) != bool(new) and (old + new)[0].pos != "NUM"
    return not any(
        token.tag == "MD"
        or (token.tag == "CD" and not described)
        or token.lemma in vocabulary.NON_RESTRICTIVE
        or token.lemma in vocabulary.UNGOVERNED
        or (token.lemma in vocabulary.VAGUE and (token.pos == "NOUN" or len(old) == len(new) == 1))
        or (token.pos == "ADV" and token.lemma not in vocabulary.ADVERBS)
        or token.lemma in vocabulary.EMPHATIC
        or token.lemma in vocabulary.COMMENTS
        or token.lemma == "or"
        or (token.lemma == "and" and _is_restricted(t, h))
        or (vocabulary.licenses_nothing(token) and token.lemma not in kept)
        for token in old + new
    )


def _is_restricted(*sides: Wording) -> bool:
    """Whether a side has a quantifier, after which "and" may join classes: "all cats and dogs"."""
    return any(scope.restrictor for side in sides for scope in side.scopes)


def _enclosing(side: Wording, span: range) -> list[Scope]:
    """The scopes around the span, or none if it crosses the edge of one or holds an operator."""
    above = []
    for scope in side.scopes:
        if span.start in scope.tokens and span[-1] in scope.tokens:
            above.append(scope)
        elif any(
            s.start < span.stop and span.start < s.stop for s in (scope.tokens, scope.operator)
        ):
            return []
    return above


def _margins(side: Wording, positions: range, above: list[Scope]) -> tuple[int, int]:
    """How many words before and after the positions are inside all of the scopes."""
    start, stop = max(s.tokens.start for s in above), min(s.tokens.stop for s in above)
    return (
        sum(index >= start for index in side.at[: positions.start]),
        sum(index < stop for index in side.at[positions.stop :]),
    )


def _statement(opening: str, phrase: str) -> str:
    """Makes a sentence of the phrase. "Any" becomes "some", or it would be read as "every"."""
    return f"{opening} {_ANY.sub('some', phrase)}.".lstrip()


def _opening(*firsts: Token) -> str:
    """The opening, such as "There is", that makes a sentence of phrases with these first words."""
    verb = next((token for token in firsts if token.pos in VERBS), None)
    if verb and firsts[0].pos not in ("NOUN", "ADJ") and firsts[1].pos not in ("NOUN", "ADJ"):
        return {"VBG": "They are", "VBN": "They have", "VBZ": "It"}.get(verb.tag, "They")
    return "" if firsts[0].tag == "PRP" else "There is"
