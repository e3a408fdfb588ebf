"""How alike a text and each class are, before the judge reads anything."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from eop_py.classifying.classes import Choice
from eop_py.contracts.neighbours import Neighbours
from eop_py.core.pairs import has_words, normalise
from eop_py.toolkit.arrays import Floats
from eop_py.toolkit.documents import LONGEST_SENTENCE, split_sentences

PASSAGE_LENGTH = LONGEST_SENTENCE
"""In characters. The judge reads one passage for a class, however long the text is."""


class ClassMatches(NamedTuple):
    similarities: Floats
    """The text's similarity to each class."""
    passages: list[str]
    """For each class, the passage of the text that is most like it."""


class ClassIndex:
    """Measures a text's similarity to each class.

    That is the mean of up to three equal parts: its similarity to the class's name (alone and in
    the hypothesis), to the description, and to the examples.
    """

    def __init__(self, neighbours: Neighbours, choice: Choice, language: str) -> None:
        self._multi, self._language = choice.multi, language
        entries: list[tuple[int, str, float]] = []
        for at, (each, hypothesis) in enumerate(
            zip(choice.classes, choice.hypotheses, strict=True)
        ):
            described = [each.description] if each.description else []
            parts = list(filter(None, [[each.words, hypothesis], described, each.examples]))
            entries += [(at, text, 1 / len(parts) / len(part)) for part in parts for text in part]
        classes, texts, shares = zip(*entries, strict=True)
        self._index = neighbours.index(texts)
        self._means = csr_array((shares, (classes, range(len(texts)))))

    def compare(self, texts: Sequence[str]) -> list[ClassMatches]:
        """Return how each text matches the classes. Every text must have at least one word."""
        split = [passages(text, self._language) for text in texts]
        found = self._index.similarities([passage for each in split for passage in each])
        rows = np.split((self._means @ found.T).T, np.cumsum([len(each) for each in split[:-1]]))
        return [
            ClassMatches(self._pooled(own), [each[at] for at in own.argmax(axis=0).tolist()])
            for each, own in zip(split, rows, strict=False)
        ]

    def _pooled(self, by_passage: Floats) -> Floats:
        """Combine the passages' similarities into the whole text's.

        With `multi`, a class applies if any passage is about it, so the best passage decides. A
        single class should describe the whole text, so the mean over the passages counts for half.
        """
        best = by_passage.max(axis=0)
        return np.asarray(best if self._multi else (best + by_passage.mean(axis=0)) / 2)


def passages(text: str, language: str) -> list[str]:
    """Split a text into passages of whole sentences, leaving out any that has no word."""
    text = normalise(text)
    if len(text) <= PASSAGE_LENGTH:
        return [text]
    spans: list[tuple[int, int]] = []
    for start, end in split_sentences(text, language, PASSAGE_LENGTH):
        fits = spans and end - spans[-1][0] <= PASSAGE_LENGTH
        spans.append((spans.pop()[0] if fits else start, end))
    return list(filter(has_words, (text[start:end] for start, end in spans)))
