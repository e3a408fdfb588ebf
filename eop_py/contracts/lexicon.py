"""The configured knowledge resources, combined."""

from collections.abc import Sequence
from functools import cached_property

from eop_py.contracts.knowledge import Knowledge, Relation, WordPair


class Lexicon:
    """The config's knowledge `resources`, asked as one. It is `context.knowledge`."""

    def __init__(self, resources: Sequence[Knowledge] = ()) -> None:
        self.resources = tuple(resources)

    @cached_property
    def fingerprint(self) -> str:
        """A string that changes whenever any resource's answers might."""
        return " ".join(resource.fingerprint() for resource in self.resources)

    def relate(self, pairs: Sequence[WordPair]) -> list[tuple[Relation, ...]]:
        """Return, for each pair, every resource's relations from left to right, in config order."""
        found: list[tuple[Relation, ...]] = [()] * len(pairs)
        for resource in self.resources if pairs else ():
            for index, relations in enumerate(resource.relate(pairs)):
                if relations:
                    found[index] += tuple(relations)
        return found

    @property
    def has_phrases(self) -> bool:
        """Whether any resource implements `phrases`."""
        return bool(self._with_phrases)

    def phrases(self, candidates: Sequence[str]) -> set[str]:
        """Return those of the candidates, in `canonical_spelling`, that any resource knows."""
        return {found for resource in self._with_phrases for found in resource.phrases(candidates)}

    def longest_phrases(self, first_words: Sequence[str]) -> list[int]:
        """Return, for each word, the most words in any resource's phrase that begins with it."""
        lengths = [resource.longest_phrases(first_words) for resource in self._with_phrases]
        return list(map(max, zip([0] * len(first_words), *lengths, strict=True)))

    @cached_property
    def _with_phrases(self) -> list[Knowledge]:
        return [each for each in self.resources if type(each).phrases is not Knowledge.phrases]
