"""A sentence as the words that are compared: no punctuation, and one spelling for each."""

from dataclasses import dataclass, field
from functools import cached_property

from eop_plugins.edas.natural_logic.vocabulary import FORMS
from eop_py import Analysis
from eop_py.toolkit.polarity import Scope, scopes

_PUNCTUATION = frozenset('.,!"()\u201c\u201d')


@dataclass
class Wording:
    text: str
    analysis: Analysis
    words: list[str]
    at: list[int]
    """Each word's token."""
    negations: list[range] = field(default_factory=list)
    """The tokens of each negation that has been taken off the sentence as a whole."""

    @classmethod
    def of(cls, text: str, analysis: Analysis) -> "Wording":
        tokens = analysis.tokens
        at = [index for index, token in enumerate(tokens) if token.word not in _PUNCTUATION]
        words = [FORMS.get(word := tokens[index].word.lower(), word) for index in at]
        if "'s" in words:
            words = [
                "is" if tokens[index].lemma == "be" and word == "'s" else word
                for word, index in zip(words, at, strict=True)
            ]
        return cls(text, analysis, words, at)

    @cached_property
    def scopes(self) -> list[Scope]:
        return scopes(self.analysis)

    def word(self, position: int) -> str:
        """Nothing, past either end."""
        return self.words[position] if 0 <= position < len(self.words) else ""

    def tokens(self, positions: range) -> range:
        """The tokens of these words. For no words, the empty range before the next word."""
        if positions:
            return range(self.at[positions.start], self.at[positions[-1]] + 1)
        ends = positions.start >= len(self.at)
        place = self.at[-1] + 1 if ends else self.at[positions.start]
        return range(place, place)

    def heads(self, span: range) -> list[int]:
        """Those of the phrases that make up the span, or none if it cuts through a phrase."""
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
