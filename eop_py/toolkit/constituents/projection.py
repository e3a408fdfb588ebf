"""Builds a head word's phrases from the inside out, so that they always nest."""

from eop_py.core.analysis import Span
from eop_py.core.roles import Role
from eop_py.toolkit.constituents.dependencies import Dependencies

_WH_TAGS = ("W", "PREL", "PW")  # Penn's and STTS's. Universal tags do not mark these words.


class Forest:
    """The phrases built so far, and the full span of each finished word."""

    def __init__(self, parse: Dependencies) -> None:
        self.parse = parse
        self.extents = [Span(word, word + 1, head=word) for word in range(len(parse.tokens))]
        self.phrases: list[list[Span]] = [[] for _ in parse.tokens]
        """Each word's phrases, innermost first."""

    def is_wh_phrase(self, word: int) -> bool:
        phrases = self.phrases[word]
        return bool(phrases) and phrases[-1].label.startswith("WH")

    def in_pre_order(self) -> tuple[Span, ...]:
        spans = [span for own in self.phrases for span in reversed(own)]
        return tuple(sorted(spans, key=lambda span: (span.start, -span.end)))


class Projection:
    """One word's growing span. `take` extends it over dependents, and `close` records a phrase."""

    def __init__(self, forest: Forest, word: int) -> None:
        parse = self.parse = forest.parse
        self.forest, self.word = forest, word
        self.token, self.role = parse.tokens[word], parse.roles[word]
        self.left = [child for child in parse.children[word] if child < word]
        """The dependents not yet taken, with the nearest last, as also in `right`."""
        self.right = [child for child in reversed(parse.children[word]) if child > word]
        self.alone = not parse.children[word]
        self._start, self._end, self._head = word, word + 1, word
        self._phrases = forest.phrases[word]
        parent = parse.heads[word]
        self.parent_pos = parse.tokens[parent].pos if parent >= 0 else ""
        self.precedes_parent = word < parent

    @property
    def is_wh(self) -> bool:
        tokens = self.parse.tokens
        return tokens[self._start].tag.startswith(_WH_TAGS) or self.token.tag.startswith(_WH_TAGS)

    def has(self, *roles: Role) -> bool:
        return bool(self.parse.having(self.word, *roles))

    def waiting(self, *roles: Role) -> list[int]:
        """The dependents in these roles that are not yet taken, in the order of the text."""
        return [c for c in self.left + self.right[::-1] if self.parse.roles[c] in roles]

    def take(self, dependent: int) -> None:
        """Extend the span over this dependent and all nearer ones."""
        while self.left and self.left[-1] >= dependent:
            self._start = self.forest.extents[self.left.pop()].start
        while self.right and self.right[-1] <= dependent:
            self._end = self.forest.extents[self.right.pop()].end

    def take_left_but(self, *roles: Role) -> None:
        """Extend the span to the left, except over punctuation or these roles at its edge."""
        for dependent in self.left:
            if self.parse.roles[dependent] not in (Role.PUNCTUATION, *roles):
                self.take(dependent)
                return

    def take_adjacent_right(self, *roles: Role) -> None:
        while self.right and self.parse.roles[self.right[-1]] in roles:
            self.absorb([self.right[-1]])

    def take_until(self, *roles: Role) -> bool:
        """Extend right to the last word before any of these roles. Return whether it grew."""
        last = None
        for dependent in reversed(self.right):
            if self.parse.roles[dependent] in roles:
                break
            if self.parse.roles[dependent] is not Role.PUNCTUATION:
                last = dependent
        if last is not None:
            self.take(last)
        return last is not None

    def take_words(self) -> bool:
        """Extend over everything but punctuation at the edges. Return whether it grew."""
        roles = self.parse.roles
        words = [c for c in self.left + self.right[::-1] if roles[c] is not Role.PUNCTUATION]
        for dependent in words[:1] + words[-1:]:
            self.take(dependent)
        return bool(words)

    def absorb(self, dependents: list[int]) -> None:
        """Extend the span over these dependents, and drop their own phrases."""
        for dependent in dependents:
            self.take(dependent)
            self.forest.phrases[dependent].clear()

    def headed_by(self, dependent: int) -> None:
        """Phrases that include this dependent get its head."""
        self._head = self.forest.extents[dependent].head

    def close(self, label: str) -> None:
        head = self._head if self._start <= self._head < self._end else self.word
        self._phrases.append(Span(self._start, self._end, label, head))

    def finish(self) -> None:
        """The outermost phrase gets whatever is left, which is mostly punctuation."""
        for dependent in self.left[:1] + self.right[:1]:
            self.take(dependent)
        if self._phrases:
            self.close(self._phrases.pop().label)
        self.forest.extents[self.word] = Span(self._start, self._end, head=self._head)
