"""Reads a difference as one phrase in place of another, where the knowledge lists the phrase."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from eop_plugins.edas.natural_logic.differences import Difference, differences
from eop_plugins.edas.natural_logic.edits import read_edits
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.relations import Edit, Reason
from eop_plugins.edas.natural_logic.substitutions import CLASSES, swap
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Word
from eop_py.toolkit.phrases import Phrase


def read_with_phrases(
    t: Wording, h: Wording, found: Sequence[Difference], meanings: Meanings
) -> list[Edit] | None:
    """The edits from T to H. None unless a listed phrase is swapped and every edit is known."""
    swaps = _swaps(t, h, found, meanings)
    if not swaps:
        return None
    # With one placeholder for both phrases, the words that still differ are the other edits.
    pairs = [edit.phrases for edit in swaps if edit.phrases]
    t_rest = _with_placeholders(t, [left for left, _ in pairs])
    h_rest = _with_placeholders(h, [right for _, right in pairs])
    (rest,) = differences([(t_rest, h_rest)])
    changed = {t_rest.words[at] for difference in rest for at in difference.t}
    if not changed.isdisjoint(map(_placeholder, range(len(pairs)))):  # A phrase has moved.
        return None
    edits = read_edits(t_rest, h_rest, rest, meanings)
    return None if edits is None else sorted([*edits, *swaps], key=lambda edit: edit.t.start)


def _swaps(t: Wording, h: Wording, found: Sequence[Difference], meanings: Meanings) -> list[Edit]:
    """Edits for the longest related phrases that contain a changed word and do not overlap."""
    t_changed = {t.at[at] for difference in found for at in difference.t}
    h_changed = {h.at[at] for difference in found for at in difference.h}
    t_phrases, h_phrases = _touching(t, t_changed), _touching(h, h_changed)
    couples = list(product(t_phrases, h_phrases))
    couples += [(p, word) for p in t_phrases for word in _words_for(p, h, h_changed)]
    couples += [(word, p) for p in h_phrases for word in _words_for(p, t, t_changed)]
    couples.sort(key=lambda couple: -len(couple[0].tokens + couple[1].tokens))
    swaps = []
    t_used: set[int] = set()
    h_used: set[int] = set()
    for left, right in couples:
        if t_used.isdisjoint(left.tokens) and h_used.isdisjoint(right.tokens):
            edit = swap(t, h, *_in_one_class(left, right), meanings)
            if edit and edit.reason is not Reason.AGREEMENT:
                swaps.append(edit._replace(phrases=(left, right)))
                t_used.update(left.tokens)
                h_used.update(right.tokens)
    return swaps


def _touching(side: Wording, changed: set[int]) -> list[Phrase]:
    """The phrases that contain a changed token, and no removed negation or punctuation."""
    return [
        phrase
        for phrase in side.phrases
        if not changed.isdisjoint(phrase.tokens) and set(side.at).issuperset(phrase.tokens)
    ]


def _words_for(phrase: Phrase, other: Wording, changed: set[int]) -> list[Phrase]:
    """The words of `other` that may replace the phrase: a changed word, or a word of the phrase.

    "Card" for "credit card" is of the second kind.
    """
    own = phrase.word.lemma.split()
    words = (Phrase.of(other.analysis, index) for index in other.at)
    return [
        word
        for word in words
        if word.word.pos in CLASSES and (word.head in changed or word.word.lemma in own)
    ]


def _in_one_class(left: Phrase, right: Phrase) -> tuple[Phrase, Phrase]:
    """Gives a phrase that has no word class the class of the other."""
    classes = [CLASSES.get(phrase.word.pos or "") for phrase in (left, right)]
    return (
        left._replace(word=Word(left.word.lemma, classes[0] or classes[1])),
        right._replace(word=Word(right.word.lemma, classes[1] or classes[0])),
    )


def _with_placeholders(side: Wording, phrases: Sequence[Phrase]) -> Wording:
    starts = {phrase.tokens[0]: _placeholder(number) for number, phrase in enumerate(phrases)}
    inside = {index for phrase in phrases for index in phrase.tokens[1:]}
    kept = [each for each in zip(side.words, side.at, strict=True) if each[1] not in inside]
    words = [starts.get(index, word) for word, index in kept]
    return replace(side, words=words, at=[index for _, index in kept])


def _placeholder(number: int) -> str:
    return f"phrase {number}"  # No token has a space.
