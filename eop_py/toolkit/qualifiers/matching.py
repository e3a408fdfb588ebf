"""Finds the sentences of the text that a statement may come from, and their shared words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from eop_py.contracts.knowledge import RelationKind
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Token
from eop_py.toolkit.qualifiers.statements import Statement, content
from eop_py.toolkit.qualifiers.tree import NOUNS, Tree
from eop_py.toolkit.qualifiers.vocabulary import PARAPHRASES, Words
from eop_py.toolkit.word_links import word_of

MAX_SENTENCE_TOKENS = 200
"""A longer sentence is usually a list or a table, whose parse means nothing."""
_MAX_CANDIDATES = 8
_SUFFIX = re.compile(r"(?<=...)(ation|ate|ment|ship|able|ible|ing|ion|al|ed|ly|es|s|e|y)$")
_DOUBLED = re.compile(r"(?<=...)([^aeious])\1$")
_CLOSE = (RelationKind.SYNONYM, RelationKind.DERIVATION, RelationKind.HYPERNYM)


@dataclass(frozen=True)
class Match:
    """A statement of the hypothesis beside one sentence of the text."""

    statement: Statement
    tree: Tree
    sentence: range
    links: dict[int, list[int]]
    """For each content word of the statement's sentence, its synonyms in the text's sentence."""

    @property
    def overlap(self) -> float:
        words = self.statement.words
        return sum(bool(self.links[at]) for at in words) / len(words)

    @property
    def new_words(self) -> list[int]:
        """The words of the statement's sentence that the text's sentence lacks."""
        return [at for at, linked in self.links.items() if not linked]

    def repeats(self, span: Sequence[int]) -> bool:
        """Whether the hypothesis has any of these words, other than as its subject or predicate.

        A subject or predicate counts too if it matches no word outside the span.
        """
        h, inside = self.statement.tree, set(span)
        main = {*h.core(self.statement.verb), h.subject(self.statement.verb)}
        for at, linked in self.links.items():
            if not inside.isdisjoint(linked) and (at not in main or inside.issuperset(linked)):
                return True
        # "Without him" and "well" have no content word.
        own = set(map(h.word, self.statement.sentence))
        t = self.tree
        of_pronoun = [t.tokens[at].pos for at in span[:2]] == ["ADP", "PRON"]
        return own.issuperset(map(t.word, span[:2] if of_pronoun else span))

    def adds(self, words: Words) -> bool:
        """Whether the statement's sentence has one of these words, and the text's lacks it."""
        own = (at for at in self.statement.sentence if not self.links.get(at))
        return self.statement.tree.has(words, own)

    def has_own(self, words: Words) -> bool:
        """As `adds`, but a shared word counts too, unless it is a noun or the predicate."""
        h, predicate = self.statement.tree, self.statement.predicates[:1]
        shared = [at for at, linked in self.links.items() if linked and at not in predicate]
        return self.adds(words) or h.has(words, (at for at in shared if not _is_entity(h, at)))


def _is_entity(tree: Tree, word: int) -> bool:
    """Whether the noun names a thing, as in "the plan failed" but not in "a plan to sell"."""
    return tree.tokens[word].pos in NOUNS and tree.word(word + 1) not in ("to", "that", "of")


def stems(tree: Tree, span: range | list[int]) -> frozenset[str]:
    """The stems of the content words."""
    return frozenset(_stem(tree.tokens[at].lemma) for at in content(tree, span))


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
            for stem in stems(tree, words):
                self._sentences_with[stem].append(sentence)

    def matches(self, statement: Statement) -> Iterator[Match]:
        """Yields a match for each of the sentences that share most words with the statement."""
        tokens = statement.tree.tokens
        wanted = sorted(stems(statement.tree, statement.words))
        shared = Counter(span for stem in wanted for span in self._sentences_with.get(stem, ()))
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
    stem = _DOUBLED.sub(r"\1", stem)
    return _SUFFIX.sub("", PARAPHRASES.get(stem, stem))
