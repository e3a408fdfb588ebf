"""A signature records what a score depends on, so that the score can be reproduced."""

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
    """The config with all defaults and versions filled in, and each path replaced by a checksum."""
    data: dict[str, str]
    """The checksum of each part of the data, such as `train` and `test`."""
    resources: dict[str, str]

    def __str__(self) -> str:
        checksums = {"config": digest([self.config]), **self.data, **self.resources}
        fields = {name: value[:8] for name, value in checksums.items()}
        return "|".join(f"{name}:{value}" for name, value in (self.versions | fields).items())


def sign(recognizer: Recognizer, **data: str) -> Signature:
    """Return the signature of a Recognizer and its data's checksums. It is machine-independent."""
    values = pinned_values(recognizer.config, recognizer.pipeline)
    # An EDA overrides `fingerprint` if its options do not fix its weights, as with a checkpoint
    # that has no pinned revision.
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
    """A checksum of the texts and gold labels, in order. Ids and the file's format are ignored."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(self, pair: Pair) -> None:
        self._hash.update(f"{len(pair.text)} {len(pair.hypothesis)} {pair.label} ".encode())
        self._hash.update((pair.text + pair.hypothesis).encode())

    def passing(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        """Yield the pairs and add each to the checksum, so that a stream need not be stored."""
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
