"""Finds the words that a decision turns on, by reading the pair again without them."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from eop_py import Evidence
from eop_py.toolkit.arrays import Floats
from eop_py.toolkit.documents import Offsets, content_terms, terms

Probability = Callable[[Sequence[tuple[str, str]]], Floats]
"""Gives the probability of the chosen label for each text and hypothesis."""

LEAST_WEIGHT = 0.1
"""A sentence or phrase that weighs less is not marked."""
_MOST_PHRASES = 5
"""The limit for each side. Each phrase costs two more readings."""
_ARTICLES = ("a", "an", "the", "An", "The")  # "A" can be a name, as in "plan A".
_WORD = re.compile(r"[$€£]?\w+(?:['\u2019.,:/-]\w+)*%?")


class Excerpt(NamedTuple):
    """Some sentences of one side of a pair."""

    whole: str
    sentences: Sequence[Offsets]
    """Their offsets, in the order of the text."""

    def without(self, phrases: Sequence[Offsets] = ()) -> str:
        kept = []
        for start, end in self.sentences:
            cuts = [min(max(edge, start), end) for phrase in phrases for edge in phrase]
            edges = [start, *cuts, end]
            kept.append("".join(self.whole[a:b] for a, b in list(pairwise(edges))[::2]))
        return " ".join(" ".join(kept).split())

    def phrases(self, wanted: Callable[[str], bool]) -> list[Offsets]:
        """Groups the `wanted` words into phrases such as "has a garden" and "in the north".

        A phrase ends at punctuation, at a content word that is not wanted, and at a function word
        that follows its own content words.
        """
        phrases: list[Offsets] = []
        for sentence in self.sentences:
            is_open, after_content, previous_end = False, False, 0
            for word in _WORD.finditer(self.whole, *sentence):
                is_content, is_wanted = bool(content_terms(word[0])), wanted(word[0])
                is_open &= self.whole[previous_end : word.start()].isspace()
                is_open &= is_wanted if is_content else not after_content
                if is_wanted:
                    phrases.append((phrases.pop()[0] if is_open else word.start(), word.end()))
                is_open |= is_wanted
                after_content, previous_end = is_content, word.end()
        # Without its article a sentence is only ungrammatical, which says nothing of the label.
        return [each for each in phrases if self.whole[slice(*each)] not in _ARTICLES]

    def quoted(self, phrases: Sequence[Offsets]) -> str:
        return ", ".join(f"“{self.whole[start:end]}”" for start, end in phrases)


def telling_words(
    text: Excerpt, claim: Excerpt, probability: Probability, language: str
) -> list[Evidence]:
    """Weigh the phrases that only one side has. If none matters, give the words that both have."""
    premise, claimed = text.without(), claim.without()
    in_text, in_claim = set(terms(premise, language)), set(terms(claimed, language))
    only_text = text.phrases(lambda word: not in_claim.issuperset(terms(word, language)))
    only_claim = claim.phrases(lambda word: not in_text.issuperset(terms(word, language)))
    of_text = _weighed(text, only_text, lambda texts: probability([(t, claimed) for t in texts]))
    of_claim = _weighed(claim, only_claim, lambda hs: probability([(premise, h) for h in hs]))
    evidence = [
        Evidence(f"{text.quoted([phrase])} in the text", weight, "words", text=(phrase,))
        for phrase, weight in of_text
    ] + [
        Evidence(
            f"{claim.quoted([phrase])} in the hypothesis", weight, "words", None, (), (phrase,)
        )
        for phrase, weight in of_claim
    ]
    evidence.sort(key=lambda item: -(item.weight or 0))
    new = tuple(each for each in only_claim if content_terms(claim.whole[slice(*each)], language))
    if new and not of_claim:
        said = f"Only the hypothesis has {claim.quoted(new)}"
        evidence.append(Evidence(said, kind="words", hypothesis=new))
    return evidence or _shared(text, claim, language)


def _weighed(
    side: Excerpt, phrases: list[Offsets], probability: Callable[[list[str]], Floats]
) -> list[tuple[Offsets, float]]:
    """The phrases that raise the probability most, with their weights.

    A weight is the mean of what a phrase adds with the other phrases and without them. The first
    measure alone would miss two phrases of which either is enough.
    """
    if not (phrases := _joined(phrases)):
        return []
    others = [[other for other in phrases if other != phrase] for phrase in phrases]
    removals = [[], phrases, *([phrase] for phrase in phrases), *others]
    variants = [side.without(removed) for removed in removals]
    distinct = list(dict.fromkeys(variants))
    found = dict(zip(distinct, probability(distinct), strict=True))
    with_all, with_none, *rest = (found[variant] for variant in variants)
    left_out, alone = np.reshape(rest, (2, -1))
    weights = ((with_all - left_out) + (alone - with_none)) / 2
    least = max(LEAST_WEIGHT, weights.max() / 3)
    return [(phrases[at], float(weights[at])) for at in np.flatnonzero(weights >= least)]


def _joined(phrases: list[Offsets]) -> list[Offsets]:
    """At most `_MOST_PHRASES`, made by joining those that are nearest to each other."""
    phrases = phrases.copy()
    while len(phrases) > _MOST_PHRASES:
        at = min(range(len(phrases) - 1), key=lambda at: phrases[at + 1][0] - phrases[at][1])
        phrases[at : at + 2] = [(phrases[at][0], phrases[at + 1][1])]
    return phrases


def _shared(text: Excerpt, claim: Excerpt, language: str) -> list[Evidence]:
    both = set(content_terms(text.without(), language))
    both &= set(content_terms(claim.without(), language))
    in_text, in_claim = (
        tuple(side.phrases(lambda word: not both.isdisjoint(content_terms(word, language))))
        for side in (text, claim)
    )
    said = f"Both sides have {claim.quoted(in_claim)}"
    text_order, claim_order = (
        [term for term in dict.fromkeys(content_terms(side.without(), language)) if term in both]
        for side in (text, claim)
    )
    if text_order != claim_order:
        said += ", in another order"
    return [Evidence(said, None, "words", None, in_text, in_claim)] if in_claim else []
