"""One side of a pair: its quantities, and the words around each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from eop_plugins.edas.quantities import vocabulary
from eop_py import Analysis, Role, Token
from eop_py.toolkit.polarity import Scope, scopes
from eop_py.toolkit.quantities import TIMES, Quantity, find_quantities


class Passage:
    def __init__(self, text: str, analysis: Analysis) -> None:
        self.text = text
        self.analysis = analysis
        self.tokens = analysis.tokens

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text)

    @cached_property
    def scopes(self) -> list[Scope]:
        return list(scopes(self.analysis))

    def span(self, quantity: Quantity) -> range:
        """The indices of the quantity's tokens."""
        is_verb = quantity.marker.startswith("exceed")  # "Exceed" stays its clause's verb.
        return range(
            bisect_right(self.tokens, quantity.start, key=lambda token: token.end) + is_verb,
            bisect_left(self.tokens, quantity.end, key=lambda token: token.start),
        )

    def before(self, quantity: Quantity, count: int) -> tuple[Token, ...]:
        start = self.span(quantity).start
        return self.tokens[max(0, start - count) : start]

    def after(self, quantity: Quantity, count: int) -> tuple[Token, ...]:
        stop = self.span(quantity).stop
        return self.tokens[stop : stop + count]

    def ancestors(self, quantity: Quantity) -> list[int]:
        """The tokens above the quantity in the tree, from the nearest up to the root."""
        span = self.span(quantity)
        top = min(span, key=lambda index: len(list(self._path(index))))
        return [index for index in self._path(top) if index not in span]

    def verb(self, quantity: Quantity) -> int | None:
        """The nearest verb above the quantity."""
        above = self.ancestors(quantity)
        return next((at for at in above if self.tokens[at].pos in ("VERB", "AUX")), None)

    def dependents(self, head: int, *roles: Role) -> list[Token]:
        return [
            self.tokens[child]
            for child in self.analysis.children[head]
            if not roles or self.analysis.roles[child] in roles
        ]

    def is_difference(self, quantity: Quantity) -> bool:
        """Whether the quantity is a difference, as in "$5 more" and "fell by $5"."""
        if quantity.dimension in TIMES:
            return False
        before = [token.lemma for token in self.before(quantity, 1)]
        after = [token.word.lower() for token in self.after(quantity, 1)]
        if before == ["by"]:
            verb = self.verb(quantity)
            return verb is not None and self.tokens[verb].lemma in vocabulary.CHANGES
        changed = vocabulary.CHANGES.difference(("lose", "gain", "raise")).intersection(before)
        return bool(changed or vocabulary.COMPARATIVES.intersection(after))

    def _path(self, index: int) -> Iterator[int]:
        while (index := self.tokens[index].head) >= 0:
            yield index


def words(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", text.lower())
