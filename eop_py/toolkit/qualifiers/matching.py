"""Finds the sentences of the text that a statement may come from, and their shared words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from eop_py.contracts.knowledge import RelationKind
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Token
from eop_py.toolkit.qualifiers.statements import Statement, content
from eop_py.toolkit.qualifiers.tree import Tree
from eop_py.toolkit.qualifiers.vocabulary import PARAPHRASES
from eop_py.toolkit.word_links import word_of

MAX_SENTENCE_TOKENS = 200
"""A longer run is a list or a table, whose parse means nothing."""
_MAX_CANDIDATES = 8
_SUFFIX = re.compile(r"(?<=...)(ation|ment|ship|able|ing|ion|al|ed|ly|es|s|e|y)$")
_CLOSE = (RelationKind.SYNONYM, RelationKind.DERIVATION, RelationKind.HYPERNYM)


@dataclass(frozen=True)
class Match:
    """A statement of the hypothesis beside one sentence of the text."""

    statement: Statement
    tree: Tree
    sentence: range
    links: dict[int, list[int]]
    """For each content word in the statement's sentence, the words here that mean the same."""

    @property
    def overlap(self) -> float:
        words = self.statement.words
        return sum(bool(self.links[at]) for at in words) / len(words)

    @property
    def new_words(self) -> list[int]:
        """The words of the statement's sentence that this sentence lacks."""
        return [at for at, linked in self.links.items() if not linked]

    def repeats(self, span: Iterable[int]) -> bool:
        """Whether the hypothesis has a word that this sentence has only within the span."""
        inside = set(span)
        return any(linked and inside.issuperset(linked) for linked in self.links.values())


class Matcher:
    def __init__(self, tree: Tree, knowledge: Lexicon | None) -> None:
        self._tree, self._knowledge = tree, knowledge
        self._words = {
            sentence: content(tree, sentence)
            for sentence in tree.sentences
            if len(sentence) <= MAX_SENTENCE_TOKENS
        }
        self._sentences_with: defaultdict[str, list[range]] = defaultdict(list)
        for sentence, words in self._words.items():
            for stem in {_stem(tree.tokens[at].lemma) for at in words}:
                self._sentences_with[stem].append(sentence)

    def matches(self, statement: Statement) -> Iterator[Match]:
        """One for each of the sentences that share most words with the statement."""
        tokens = statement.tree.tokens
        stems = sorted({_stem(tokens[at].lemma) for at in statement.words})
        shared = Counter(span for stem in stems for span in self._sentences_with.get(stem, ()))
        nearest = [sentence for sentence, _ in shared.most_common(_MAX_CANDIDATES)]
        for sentence in nearest or list(self._words)[:_MAX_CANDIDATES]:
            words = content(statement.tree, statement.sentence)
            links = {at: self._same(tokens[at], self._words[sentence]) for at in words}
            yield Match(statement, self._tree, sentence, links)

    def _same(self, token: Token, words: list[int]) -> list[int]:
        tokens, stem = self._tree.tokens, _stem(token.lemma)
        same = [at for at in words if tokens[at].lemma == token.lemma] or [
            at for at in words if _stem(tokens[at].lemma) == stem
        ]
        if same or not self._knowledge:
            return same
        related = self._knowledge.relate([(word_of(tokens[at]), word_of(token)) for at in words])
        return [
            at
            for at, relations in zip(words, related, strict=True)
            if any(relation.kind in _CLOSE and relation.depth <= 2 for relation in relations)
        ]


@lru_cache(maxsize=1 << 14)
def _stem(lemma: str) -> str:
    """One form for a word, its near derivatives and its paraphrases."""
    stem = _SUFFIX.sub("", PARAPHRASES.get(lemma, lemma))
    return _SUFFIX.sub("", PARAPHRASES.get(stem, stem))
