"""Reads each claim of a pair against its passage, and finds the claim that decides the pair."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.transformer.passages import Chunker, Question
from eop_py import AnalysedPair, Label, batches, progress
from eop_py.toolkit.arrays import softmax
from eop_py.toolkit.documents import Offsets
from eop_py.toolkit.neural.inputs import Input

if TYPE_CHECKING:
    from eop_plugins.edas.transformer.network import Network

_PART_CHARACTERS = 32_768
"""How much is tokenised at once: about one batch of a large GPU."""
_PARTS_IN_A_RUN = 32
"""This limits how many inputs are in memory, and how many results wait on a GPU."""


class Reading(NamedTuple):
    """The network's output for one claim and its passage."""

    passage: tuple[Offsets, ...]
    claim: Offsets
    logits: NDArray[np.float32]
    state: NDArray[np.float32]


def read(
    pairs: Sequence[AnalysedPair], chunker: Chunker, network: "Network"
) -> list[list[Reading]]:
    """For each pair, a reading of each of its claims."""
    readings: dict[int, list[Reading]] = {}
    for parts in batches(_parts(pairs), _PARTS_IN_A_RUN):
        found = _read_parts([[pairs[at] for at in part] for part in parts], chunker, network)
        readings.update(zip(chain.from_iterable(parts), found, strict=True))
    return [readings[at] for at in range(len(pairs))]


def _parts(pairs: Sequence[AnalysedPair]) -> Iterator[list[int]]:
    """The pairs' indices, longest first, so that a part needs little padding.

    Pairs with the same text stay together, so that it is tokenised and indexed once.
    """
    sizes = [len(pair.text) + len(pair.hypothesis) for pair in pairs]
    by_text: dict[str, list[int]] = {}
    for at in sorted(range(len(pairs)), key=sizes.__getitem__, reverse=True):
        by_text.setdefault(pairs[at].text, []).append(at)
    for part in batches(
        by_text.values(), _PART_CHARACTERS, lambda same: sum(sizes[at] for at in same)
    ):
        yield list(chain.from_iterable(part))


def _read_parts(
    parts: Sequence[Sequence[AnalysedPair]], chunker: Chunker, network: "Network"
) -> list[list[Reading]]:
    """Reads the parts. Each is tokenised on demand, while a GPU still works on the one before."""
    asked: list[list[Question]] = []
    pairs_a_claim = 1.0

    def tokenised() -> Iterator[list[Input]]:
        nonlocal pairs_a_claim
        for part in parts:
            questions = chunker.questions(part)
            asked.extend(questions)
            pairs_a_claim = len(asked) / sum(map(len, asked))
            yield [chunker.join(*question) for pair in questions for question in pair]

    with progress("Reading", sum(map(len, parts))) as advance:
        outputs = network.run(tokenised(), lambda claims: advance(claims * pairs_a_claim))
    answers = zip(*outputs, strict=True)
    return [
        [Reading(passage.places, claim.places[0], *next(answers)) for passage, claim in pair]
        for pair in asked
    ]


def worst(readings: Sequence[Reading], outputs: Sequence[Label]) -> int:
    """The index of the deciding claim: the most contradicted, or else the least entailed."""
    if len(readings) == 1:
        return 0
    probabilities = softmax(np.array([reading.logits for reading in readings], float))
    refutes = np.array([label is Label.CONTRADICTION for label in outputs])
    contradiction = probabilities.max(axis=1) * refutes[probabilities.argmax(axis=1)]
    entailment = probabilities[:, outputs.index(Label.ENTAILMENT)]
    return int(contradiction.argmax() if contradiction.any() else entailment.argmin())
