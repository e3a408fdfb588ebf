"""What each edit of one pair costs, and the edits as evidence."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from eop_plugins.edas.edit_distance.distance import Costs
from eop_plugins.edas.edit_distance.options import EditDistanceOptions
from eop_py import Evidence, Relation, Token
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.word_links import Link, Side

_NAMES = ("PROPN", "NUM")


class Comparison:
    """The edit costs of one pair.

    A phrase in an entailing relation counts as one word, its head.
    """

    def __init__(
        self, t: Side, h: Side, links: Sequence[Link], options: EditDistanceOptions
    ) -> None:
        self._t, self._h, self._options = t.analysis, h.analysis, options
        self._links = [link for link in links if any(r.preserving for r in link.relations)]
        matches = self._matching_tokens(t, h)
        h_phrases = [phrase for link in self._links for phrase in link.h]
        self._h_tokens = _one_token_each(h.tokens, h_phrases, needed=set())
        t_phrases = [phrase for link in self._links for phrase in link.t]
        used = {at for index in self._h_tokens for at in matches[index]} if t_phrases else set()
        self._t_tokens = _one_token_each(t.tokens, t_phrases, needed=used)
        column = {index: at for at, index in enumerate(self._t_tokens)}
        self._matches = [[column[at] for at in matches[index]] for index in self._h_tokens]

        height, width = len(self._h_tokens), len(self._t_tokens)
        tags = (h.analysis.tokens[index].pos for index in self._h_tokens)
        weights = np.array([options.name_weight if tag in _NAMES else 1.0 for tag in tags])
        pairing = np.full((height, width), options.substitute, float)
        for row, found in zip(pairing, self._matches, strict=True):
            if found:
                row[found] = options.match
        move = min(options.move, options.insert)
        insert = np.array([move if found else options.insert for found in self._matches])
        self.costs = Costs(pairing * weights[:, None], insert * weights, options.delete)
        worst = width * options.delete + float(weights.sum()) * options.insert
        self.scale = (worst if options.normalise == "cost" else width + height) or 1

    def distance(self) -> float:
        """The normalised distance, rounded so that the order of summing cannot change it."""
        return round(float(self.costs.table()[-1, -1]) / self.scale, 12)

    def evidence(self, i: int | None, j: int | None, cost: float, weight: float) -> Evidence:
        operation = "delete"
        if j is not None:
            found = self._matches[j]
            if i is not None:
                operation = "match" if i in found else "substitute"
            elif found and self._options.move < self._options.insert:
                operation, i = "move", min(found)
            else:
                operation = "insert"
        t = None if i is None else Phrase.of(self._t, self._t_tokens[i])
        h = None if j is None else Phrase.of(self._h, self._h_tokens[j])
        relation = None
        if t and h and (linked := self._linked(t.head, h.head)):
            t, h, relation = linked
        words = [phrase.quote(side) for phrase, side in ((t, self._t), (h, self._h)) if phrase]
        return Evidence(
            f"{operation} {' → '.join(words)} (cost {cost:g})",
            weight,
            "edit",
            str(relation) if relation else None,
            t.places(self._t) if t else (),
            h.places(self._h) if h else (),
        )

    def _linked(self, t: int, h: int) -> tuple[Phrase, Phrase, Relation] | None:
        """The longest phrases with these heads of which the first entails the second."""
        found = (
            (left, right, next(relation for relation in link.relations if relation.preserving))
            for link, right in self._links_to.get(h, ())
            for left in link.t
            if left.head == t
        )
        return max(found, key=lambda each: len(each[0].tokens + each[1].tokens), default=None)

    @cached_property
    def _links_to(self) -> dict[int, list[tuple[Link, Phrase]]]:
        """The links and their phrases of H, by the phrase's head."""
        found = defaultdict(list)
        for link in self._links:
            for phrase in link.h:
                found[phrase.head].append((link, phrase))
        return found

    def _matching_tokens(self, t: Side, h: Side) -> dict[int, list[int]]:
        """For each token of H, the tokens of T that are the same or entail it."""
        places: dict[str, list[int]] = defaultdict(list)
        for index in t.tokens:
            for form in self._forms(t.analysis.tokens[index]):
                places[form].append(index)
        matches: dict[int, list[int]] = defaultdict(list)
        for index in h.tokens:
            for form in self._forms(h.analysis.tokens[index]):
                matches[index] += places[form]
        for link in self._links:
            heads = [phrase.head for phrase in link.t]
            for phrase in link.h:
                matches[phrase.head] += heads
        return matches

    def _forms(self, token: Token) -> set[str]:
        """The forms by which a word matches. Spelling counts too, as a tagger's lemmas can vary."""
        if self._options.unit == "lemma":
            return {token.lemma, token.word.lower()}
        return {token.word.lower() if self._options.ignore_case else token.word}


def _one_token_each(
    tokens: Collection[int], phrases: Sequence[Phrase], needed: set[int]
) -> list[int]:
    """The tokens, with each phrase reduced to its head and any of its words that are needed."""
    inside = {index for phrase in phrases for index in phrase.tokens}
    return sorted(set(tokens) - inside | {phrase.head for phrase in phrases} | needed)
