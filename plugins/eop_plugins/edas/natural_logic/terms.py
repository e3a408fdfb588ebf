"""Two terms that look alike and name different things, which a checkpoint takes for the same."""

import re

from eop_plugins.edas.natural_logic.differences import Difference, middle
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Role, Token, Word
from eop_py.toolkit.polarity import Polarity

_ROMAN_NUMERAL = re.compile(r"[IVX]+")
_LETTER_WITH_SIGNS = re.compile(r"([A-Z])(\+{0,2}|#)[.,]?")


def other_term(t: Wording, h: Wording, meanings: Meanings) -> Step | None:
    """The one step from T to H, if they differ only in such a term."""
    changed = middle(t.words, h.words)
    sizes = len(changed.t), len(changed.h)
    if t.negations or h.negations or max(sizes) != 1:
        return None
    if min(sizes):
        differ = _are_numbered_names(t, h, changed)
    else:
        side, positions = (t, changed.t) if changed.t else (h, changed.h)
        differ = _makes_term(side, side.at[positions.start], meanings)
    if not (differ or _differ_in_signs(t.text, h.text)):
        return None
    edit = Edit(t.tokens(changed.t), h.tokens(changed.h), Change.INDEPENDENT, Reason.OTHER_TERM)
    return Step(edit, Polarity.UPWARD, (), ())


def _differ_in_signs(text: str, hypothesis: str) -> bool:
    """Whether the texts first differ in the signs after a letter: "C", "C++", "C#"."""
    words = zip(text.split(), hypothesis.split(), strict=False)
    pair = next((pair for pair in words if pair[0] != pair[1]), ("", ""))
    old, new = map(_LETTER_WITH_SIGNS.fullmatch, pair)
    return bool(old and new and old[1] == new[1] and old[2] != new[2])


def _are_numbered_names(t: Wording, h: Wording, changed: Difference) -> bool:
    """Whether the changed words are Roman numerals in names: "Louis XV" and "Louis XVI"."""
    places = [
        (t.analysis.tokens, t.at[changed.t.start]),
        (h.analysis.tokens, h.at[changed.h.start]),
    ]
    return all(
        at > 0 and tokens[at - 1].pos == "PROPN" and _ROMAN_NUMERAL.fullmatch(tokens[at].word)
        for tokens, at in places
    )


def _makes_term(side: Wording, at: int, meanings: Meanings) -> bool:
    """Whether adding the word makes its neighbour name something else: "[sea] lion"."""
    tokens, roles = side.analysis.tokens, side.analysis.roles
    word = tokens[at]
    if at and roles[at - 1] is Role.COMPOUND and tokens[at - 1].head == at:
        return _is_about(tokens[at - 1], word, meanings)
    if at + 1 == len(tokens):
        return False
    following = tokens[at + 1]
    if word.word == "New":
        return at > 0 and following.pos == "PROPN"
    return following.pos == "NOUN" and meanings.is_misnomer(word, following)


def _is_about(first: Token, head: Token, meanings: Meanings) -> bool:
    """Whether a compound is about its first noun and is no kind of it: "boat race", "cat owner"."""
    if not (first.pos == head.pos == "NOUN" and meanings.is_concrete(first)):
        return False
    other_kind = meanings.is_person(head) or meanings.is_event(head)
    related = meanings.link(Word(first.lemma, "NOUN"), Word(head.lemma, "NOUN"))
    return other_kind and not meanings.is_person(first) and related is None
