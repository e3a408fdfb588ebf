"""The configured knowledge resources, combined."""

from collections.abc import Sequence
from functools import cached_property

from eop_py.contracts.knowledge import Knowledge, Relation, WordPair


class Lexicon:
    """An EDA asks this, and never learns which resources answer."""

    def __init__(self, resources: Sequence[Knowledge] = ()) -> None:
        self.resources = tuple(resources)

    @cached_property
    def fingerprint(self) -> str:
        return " ".join(resource.fingerprint() for resource in self.resources)

    def relate(self, pairs: Sequence[WordPair]) -> list[tuple[Relation, ...]]:
        """For each pair, every resource's relations from left to right, in config order."""
        found: list[tuple[Relation, ...]] = [()] * len(pairs)
        for resource in self.resources if pairs else ():
            for index, relations in enumerate(resource.relate(pairs)):
                if relations:
                    found[index] += tuple(relations)
        return found
