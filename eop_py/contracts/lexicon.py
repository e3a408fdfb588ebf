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
