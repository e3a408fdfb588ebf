"""A sentence as the words that are compared: one spelling for each, and no commas or stops."""

from dataclasses import dataclass, field
from functools import cached_property

from eop_plugins.edas.natural_logic.vocabulary import ACRONYMS, FORMS, TIMES
from eop_py import Analysis
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.polarity import Polarity, Scope, scopes

_ACRONYMS_IN_LOWER_CASE = frozenset(map(str.lower, ACRONYMS))
_SHORT = 10
_LONG = 15
PAUSES = frozenset(".,!")


@dataclass
class Wording:
    text: str
    analysis: Analysis
    words: list[str]
    at: list[int]
    """The token index of each word."""
    negations: list[range] = field(default_factory=list)
    """The tokens of each negation that has been taken off the sentence as a whole."""
    phrases: list[Phrase] = field(default_factory=list)
    """The sentence's phrases that the knowledge lists."""

    @classmethod
    def of(cls, text: str, analysis: Analysis) -> "Wording":
        tokens = analysis.tokens
        at = [index for index, token in enumerate(tokens) if token.word not in PAUSES]
        words = [FORMS.get(word := tokens[index].word.lower(), word) for index in at]
        if not _ACRONYMS_IN_LOWER_CASE.isdisjoint(words):
            written = (tokens[index].word for index in at)
            words = [
                own if own in ACRONYMS else word for own, word in zip(written, words, strict=True)
            ]
        if "'s" in words:
            words = [
                "is" if tokens[index].lemma == "be" and word == "'s" else word
                for word, index in zip(words, at, strict=True)
            ]
        return cls(text, analysis, words, at)

    @cached_property
    def scopes(self) -> list[Scope]:
        return _joined(self.analysis, scopes(self.analysis))

    @property
    def is_short(self) -> bool:
        """Whether the sentence is too short to give a context that implies unsaid words."""
        return len(self.words) <= _SHORT

    @property
    def is_long(self) -> bool:
        """Whether the sentence is so long that the less certain proofs often fail."""
        return len(self.words) > _LONG

    def word(self, position: int) -> str:
        """The word at the position, or an empty string past either end."""
        return self.words[position] if 0 <= position < len(self.words) else ""

    def tokens(self, positions: range) -> range:
        """The tokens of these words. For no words, the empty range before the next word."""
        if positions:
            return range(self.at[positions.start], self.at[positions[-1]] + 1)
        ends = positions.start >= len(self.at)
        place = self.at[-1] + 1 if ends else self.at[positions.start]
        return range(place, place)

    def heads(self, span: range) -> list[int]:
        """The heads of the phrases that make up the span, or none if it cuts through a phrase."""
        tokens, children = self.analysis.tokens, self.analysis.children
        if any(c not in span and tokens[c].pos != "PUNCT" for i in span for c in children[i]):
            return []
        return [i for i in span if tokens[i].head not in span and tokens[i].pos != "PUNCT"]

    def quote(self, span: range) -> str:
        return self.text[
            self.analysis.tokens[span.start].start : self.analysis.tokens[span[-1]].end
        ]

    def remove(self, start: int, stop: int) -> None:
        del self.words[start:stop], self.at[start:stop]


def _joined(analysis: Analysis, found: list[Scope]) -> list[Scope]:
    """The scopes, with adjacent ones of an operator merged if their boundary does not matter."""
    joined: list[Scope] = []
    for scope in found:
        if joined and _continues(analysis, joined[-1], scope):
            joined[-1] = joined[-1]._replace(
                tokens=range(joined[-1].tokens.start, scope.tokens.stop)
            )
        else:
            joined.append(scope)
    return joined


def _continues(analysis: Analysis, first: Scope, second: Scope) -> bool:
    if (first.operator, first.tokens.stop) != (second.operator, second.tokens.start):
        return False
    # "Exactly two" treats its noun and its clause alike.
    if first.polarity is second.polarity is Polarity.NEITHER:
        return True
    # In "every night in winter", the phrase restricts the time, wherever the parser attaches it.
    last, following = analysis.tokens[first.tokens[-1]], analysis.tokens[second.tokens.start]
    return first.restrictor and last.lemma in TIMES and following.lemma in ("in", "of", "during")
