"""Reads each claim of a pair against its passage, and finds the claim that decides the pair."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.transformer.passages import Chunker, Question
from eop_py import Label, batches
from eop_py.toolkit.arrays import softmax
from eop_py.toolkit.documents import Offsets

if TYPE_CHECKING:
    from eop_plugins.edas.transformer.network import Network

_BATCH_CLAIMS = 8192


class Reading(NamedTuple):
    """What the network made of one claim and its passage."""

    passage: tuple[Offsets, ...]
    claim: Offsets
    logits: NDArray[np.float32]
    state: NDArray[np.float32]


def read(
    pairs: Sequence[Sequence[Question]], chunker: Chunker, network: "Network"
) -> list[list[Reading]]:
    readings = []
    for batch in batches(pairs, _BATCH_CLAIMS, len):
        questions = [question for pair in batch for question in pair]
        logits, states = network.run([chunker.join(*question) for question in questions])
        answers = (
            Reading(passage.places, claim.places[0], *outputs)
            for (passage, claim), *outputs in zip(questions, logits, states, strict=True)
        )
        readings += [list(islice(answers, len(pair))) for pair in batch]
    return readings


def worst(readings: Sequence[Reading], outputs: Sequence[Label]) -> int:
    """One failed claim sinks a hypothesis: the most contradicted, or else the least entailed."""
    if len(readings) == 1:
        return 0
    probabilities = softmax(np.array([reading.logits for reading in readings], float))
    refutes = np.array([label is Label.CONTRADICTION for label in outputs])
    contradiction = probabilities.max(axis=1) * refutes[probabilities.argmax(axis=1)]
    entailment = probabilities[:, outputs.index(Label.ENTAILMENT)]
    return int(contradiction.argmax() if contradiction.any() else entailment.argmin())
