"""Scores candidate pairs with a model, and turns them into a hierarchy."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from eop_py.core.labels import Label
from eop_py.core.pairs import Pair, check_text, normalise
from eop_py.graphs.candidates import Mask, implied_pairs, similar_pairs
from eop_py.graphs.hierarchy import Hierarchy
from eop_py.graphs.transitive import Reach, Weights, best_transitive
from eop_py.graphs.weights import edge_weights
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError
from eop_py.system.progress_bars import progress

MAX_STATEMENTS = 20_000
NEIGHBOURS = 40

_FOLLOW_UP_ROUNDS = 2


def entailment_graph(
    recognizer: Recognizer,
    statements: Iterable[str],
    *,
    neighbours: int = NEIGHBOURS,
    threshold: float | None = None,
) -> Hierarchy:
    """Return the hierarchy of entailments that `recognizer` finds among `statements`.

    Each statement is first compared with its `neighbours` most similar ones. A pair counts for its
    edge if its probability of entailment is above `threshold`, which is by default the config's
    `graph_threshold`. Raises `EopError` for an empty statement, too many statements, or a setting
    out of range.
    """
    if threshold is None:
        threshold = recognizer.config.graph_threshold
    if neighbours < 1 or not 0 < threshold < 1:
        raise EopError("The neighbours must be 1 or more, and the threshold between 0 and 1.")
    repeats: dict[str, list[str]] = {}
    for statement in statements:
        check_text("statement", statement)
        repeats.setdefault(normalise(statement).casefold().rstrip(".! "), []).append(statement)
    if not 0 < len(repeats) <= MAX_STATEMENTS:
        raise EopError(
            f"A graph takes from 1 to {MAX_STATEMENTS:,} distinct statements, not {len(repeats):,}."
        )
    # Sorted, so that the order of the input cannot change the result.
    groups = [repeats[key] for key in sorted(repeats)]
    probabilities = score_candidates(
        recognizer, [min(same) for same in groups], neighbours, threshold
    )
    with progress("Choosing edges"):
        return Hierarchy.of(groups, choose_edges(probabilities, threshold))


def score_candidates(
    recognizer: Recognizer, texts: Sequence[str], neighbours: int, threshold: float
) -> Weights:
    """Each pair's probability of entailment, or NaN where it was not asked or not answered."""
    probabilities = np.full((len(texts), len(texts)), np.nan, np.float32)
    scored = np.zeros(probabilities.shape, dtype=bool)

    def score(wanted: Mask) -> None:
        places = np.argwhere(wanted)
        pairs = (Pair(texts[row], texts[column]) for row, column in places)
        with progress("Scoring pairs", len(places)) as advance:
            for (row, column), (_, decision) in zip(places, recognizer.stream(pairs), strict=True):
                if not decision.abstained:
                    probabilities[row, column] = decision.probabilities.get(Label.ENTAILMENT, 0)
                advance(1)
        scored[wanted] = True

    score(similar_pairs(texts, neighbours))
    for _ in range(_FOLLOW_UP_ROUNDS):
        score(implied_pairs(probabilities > threshold, scored, neighbours))
    return probabilities


def choose_edges(probabilities: Weights, threshold: float) -> Reach:
    """Parts that no likely edge joins cannot affect each other, so each is solved alone."""
    reach = np.eye(len(probabilities), dtype=bool)
    _, part = connected_components(csr_array(probabilities > threshold), connection="weak")
    for number in np.flatnonzero(np.bincount(part) > 1):
        block = np.ix_(part == number, part == number)
        reach[block] = best_transitive(edge_weights(probabilities[block], threshold))
    return reach
