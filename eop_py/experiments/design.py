"""Which pairs an experiment trains and tests on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from eop_py.core.gold import labelled
from eop_py.core.pairs import Pair
from eop_py.experiments.splits import folds
from eop_py.runtime.recognizer import with_ids
from eop_py.runtime.signature import data_checksum, digest
from eop_py.system.errors import EopError
from eop_py.toolkit.folds import Split


@dataclass(frozen=True)
class Design:
    pairs: Sequence[Pair]
    splits: Sequence[Split]
    checksums: dict[str, str]
    """The checksums of the data and the folds, for the signature."""

    @classmethod
    def held_out(cls, training: Iterable[Pair], test: Iterable[Pair]) -> Self:
        trained, tested = _labelled(training), _labelled(test)
        split = Split(np.arange(len(trained)), len(trained) + np.arange(len(tested)))
        roles = {"train": trained, "test": tested}
        return cls(trained + tested, [split], {r: data_checksum(p) for r, p in roles.items() if p})

    @classmethod
    def folded(
        cls,
        pairs: Iterable[Pair],
        count: int,
        repeats: int = 1,
        seed: int = 0,
        group_by: str | None = None,
    ) -> Self:
        kept = _labelled(pairs)
        splits = folds(kept, count, repeats, seed, group_by)
        checksums = {"data": data_checksum(kept), "folds": digest(s.test.tolist() for s in splits)}
        return cls(kept, splits, checksums)


def _labelled(given: Iterable[Pair]) -> list[Pair]:
    pairs = list(with_ids(given))
    kept = labelled(pairs, "the experiment")
    if pairs and not kept:
        raise EopError("No pair has a gold label. Name its column with --columns.")
    return list(kept.values())
