"""What each edit of one pair costs, and the edits as evidence."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from eop_plugins.edas.edit_distance.distance import Costs
from eop_plugins.edas.edit_distance.options import EditDistanceOptions
from eop_py import Evidence, Token, Word
from eop_py.toolkit.word_links import Links, word_of

_NAMES = ("PROPN", "NUM")


class Comparison:
    def __init__(
        self, t: Sequence[Token], h: Sequence[Token], links: Links, options: EditDistanceOptions
    ) -> None:
        self._t, self._h, self._options = t, h, options
        self._entailing = {
            words: relation
            for words, relations in links.items()
            for relation in reversed(relations)
            if relation.preserving
        }
        self._matches = self._matching_words()
        weights = np.array([options.name_weight if token.pos in _NAMES else 1.0 for token in h])
        pairing = np.full((len(h), len(t)), options.substitute, float)
        for row, found in zip(pairing, self._matches, strict=True):
            if found:
                row[found] = options.match
        move = min(options.move, options.insert)
        insert = np.array([move if found else options.insert for found in self._matches])
        self.costs = Costs(pairing * weights[:, None], insert * weights, options.delete)
        worst = len(t) * options.delete + float(weights.sum()) * options.insert
        self.scale = (worst if options.normalise == "cost" else len(t) + len(h)) or 1

    def distance(self) -> float:
        """Rounded, so that equal distances are equal whatever order they were summed in."""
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
        t = None if i is None else self._t[i]
        h = None if j is None else self._h[j]
        relation = self._entailing.get((word_of(t), word_of(h))) if t and h else None
        return Evidence(
            f"{operation} {' → '.join(token.word for token in (t, h) if token)} (cost {cost:g})",
            weight,
            "edit",
            str(relation) if relation else None,
            ((t.start, t.end),) if t else (),
            ((h.start, h.end),) if h else (),
        )

    def _matching_words(self) -> list[list[int]]:
        """For each word of H, the words of T that are the same or entail it."""
        places: dict[str | Word, list[int]] = defaultdict(list)
        for index, token in enumerate(self._t):
            places[word_of(token)].append(index)
            for form in self._forms(token):
                places[form].append(index)
        entailed_by: dict[Word, list[int]] = defaultdict(list)
        for left, right in self._entailing:
            entailed_by[right] += places[left]
        return [
            [index for form in self._forms(token) for index in places[form]]
            + entailed_by[word_of(token)]
            for token in self._h
        ]

    def _forms(self, token: Token) -> set[str]:
        """A word also goes by its spelling, since a tagger may give it two different lemmas."""
        if self._options.unit == "lemma":
            return {token.lemma, token.word.lower()}
        return {token.word.lower() if self._options.ignore_case else token.word}
