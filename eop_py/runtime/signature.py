"""What a score depends on, written beside it so that it can be reproduced."""

import hashlib
import json
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eop_py.contracts.eda import EDA
from eop_py.core.pairs import Pair
from eop_py.runtime.recognizer import Recognizer
from eop_py.runtime.saved_model import library_versions, pinned_values
from eop_py.system.files import checksum


@dataclass(frozen=True)
class Signature:
    versions: dict[str, str]
    config: dict[str, Any]
    """With every default and version filled in, and a checksum for each path."""
    data: dict[str, str]
    """A checksum for each role that data had, such as `train` and `test`."""
    resources: dict[str, str]

    def __str__(self) -> str:
        checksums = {"config": digest([self.config]), **self.data, **self.resources}
        fields = {name: value[:8] for name, value in checksums.items()}
        return "|".join(f"{name}:{value}" for name, value in (self.versions | fields).items())


def sign(recognizer: Recognizer, **data: str) -> Signature:
    """The same on every machine, given the same versions, config, resources and data checksums."""
    values = pinned_values(recognizer.config, recognizer.pipeline)
    # An EDA has its own fingerprint when its options leave something open, such as a revision.
    weights = [
        part.fingerprint()
        for part in recognizer.context.built
        if isinstance(part, EDA) and type(part).fingerprint is not EDA.fingerprint
    ]
    return Signature(
        library_versions(),
        json.loads(json.dumps(values, default=_portable)),
        data,
        {resource.name: resource.checksum for resource in recognizer.resources()}
        | ({"weights": digest(weights)} if weights else {}),
    )


class DataChecksum:
    """Of the texts and gold labels in order, whatever the file's format and ids."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(self, pair: Pair) -> None:
        self._hash.update(f"{len(pair.text)} {len(pair.hypothesis)} {pair.label} ".encode())
        self._hash.update((pair.text + pair.hypothesis).encode())

    def passing(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        """The pairs, each added as it goes by, so that a stream need not be kept."""
        for pair in pairs:
            self.add(pair)
            yield pair

    def __str__(self) -> str:
        return self._hash.hexdigest()


def data_checksum(pairs: Iterable[Pair]) -> str:
    seen = DataChecksum()
    deque(seen.passing(pairs), maxlen=0)
    return str(seen)


def digest(values: Iterable[Any]) -> str:
    return hashlib.sha256(json.dumps(list(values), sort_keys=True).encode()).hexdigest()


def _portable(value: object) -> object:
    if isinstance(value, Path):
        return f"sha256:{checksum(value)}"
    return sorted(value) if isinstance(value, set | frozenset) else str(value)
