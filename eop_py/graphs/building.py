"""Scores candidate pairs with a model, and turns them into a hierarchy."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from eop_py.contracts.neighbours import Neighbours
from eop_py.contracts.spec import Spec, parse_spec
from eop_py.core.labels import Label
from eop_py.core.pairs import Pair, check_text, normalise
from eop_py.graphs.candidates import all_pairs, implied_pairs, similar_pairs
from eop_py.graphs.hierarchy import Hierarchy
from eop_py.graphs.order import Order
from eop_py.graphs.sparse_rows import only, row_numbers
from eop_py.graphs.transitive import best_transitive
from eop_py.graphs.weights import edge_weights
from eop_py.runtime.neighbours import build_neighbours
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError
from eop_py.system.progress_bars import progress
from eop_py.toolkit.neighbours import MeanIndex

MAX_STATEMENTS = 20_000
NEIGHBOURS = 40

_FOLLOW_UP_ROUNDS = 2
_FOLLOW_UP_SHARE = 0.95
"""How many more pairs are scored for a statement in each later round, relative to `neighbours`."""


def entailment_graph(
    recognizer: Recognizer,
    statements: Iterable[str],
    *,
    neighbours: int = NEIGHBOURS,
    neighbours_by: Sequence[str] = (),
    threshold: float | None = None,
) -> Hierarchy:
    """Return the hierarchy of entailments that `recognizer` finds among `statements`.

    Each statement is first compared with its `neighbours` most similar ones. `neighbours_by` names
    the ways to find them, such as `["meaning", "spelling"]`, in place of the config's `neighbours`.
    A probability of entailment above `threshold` is evidence for an edge, and one below it is
    evidence against. By default it is the config's `graph_threshold`. Raises `EopError` for an
    empty statement, too many statements, a single string or a table in place of a list, or a bad
    setting.
    """
    # Iterating over these would give letters, keys or column names, and a graph of those.
    is_table = isinstance(statements, Mapping) or hasattr(statements, "columns")
    if is_table or isinstance(statements, str) or not isinstance(statements, Iterable):
        raise EopError(
            "The statements must be a list of strings, or one column of a table, not a "
            f"{type(statements).__name__}."
        )
    if threshold is None:
        threshold = recognizer.config.graph_threshold
    if neighbours < 1 or not 0 < threshold < 1:
        raise EopError("The neighbours must be 1 or more, and the threshold between 0 and 1.")
    names = [neighbours_by] if isinstance(neighbours_by, str) else neighbours_by
    specs = [parse_spec("neighbours", name) for name in names]
    repeats: dict[str, list[str]] = {}
    for statement in statements:
        check_text("statement", statement)
        repeats.setdefault(statement_key(statement), []).append(statement)
    if not 0 < len(repeats) <= MAX_STATEMENTS:
        raise EopError(
            f"A graph takes from 1 to {MAX_STATEMENTS:,} distinct statements, not {len(repeats):,}."
        )
    # Sorted, so that the order of the input cannot change the result.
    groups = [repeats[key] for key in sorted(repeats)]
    scores = score_candidates(recognizer, [min(same) for same in groups], neighbours, specs)
    with progress("Choosing edges"):
        return Hierarchy.of(groups, choose_edges(scores, threshold))


def statement_key(statement: str) -> str:
    """Statements with the same key are repeats. Case and a final "." or "!" are ignored."""
    return normalise(statement).casefold().rstrip(".! ")


def score_candidates(
    recognizer: Recognizer, texts: Sequence[str], neighbours: int, specs: Sequence[Spec[Neighbours]]
) -> csr_array:
    """The probability of entailment of each pair that was scored, or NaN for an abstention."""
    scores = csr_array((len(texts), len(texts)), dtype=np.float32)
    if len(texts) <= 2 * neighbours + 1:
        return _with_scores(scores, all_pairs(len(texts)), recognizer, texts)
    kinds = build_neighbours(specs or recognizer.config.neighbours, recognizer.context)
    with progress("Finding neighbours"):
        index = MeanIndex([kind.index(texts) for kind in kinds])
        wanted = similar_pairs(index, texts, neighbours)
    scores = _with_scores(scores, wanted, recognizer, texts)
    for _ in range(_FOLLOW_UP_ROUNDS):
        with progress("Following edges"):
            wanted = implied_pairs(index, texts, scores, ceil(_FOLLOW_UP_SHARE * neighbours))
        scores = _with_scores(scores, wanted, recognizer, texts)
    return scores


def _with_scores(
    scores: csr_array, wanted: csr_array, recognizer: Recognizer, texts: Sequence[str]
) -> csr_array:
    rows, columns = wanted.sorted_indices().nonzero()
    pairs = (Pair(texts[row], texts[column]) for row, column in zip(rows, columns, strict=True))
    found = np.full(len(rows), np.nan, np.float32)
    with progress("Scoring pairs", len(rows)) as advance:
        for at, (_, decision) in enumerate(recognizer.stream(pairs)):
            if not decision.abstained:
                found[at] = decision.probabilities.get(Label.ENTAILMENT, 0)
            advance(1)
    # A sum of two matrices would drop the probabilities that are 0.
    old = scores.tocoo()
    places = np.append(old.row, rows).astype(np.int32), np.append(old.col, columns).astype(np.int32)
    return csr_array((np.append(old.data, found), places), scores.shape)


def choose_edges(scores: csr_array, threshold: float) -> Order:
    """Return the transitive relation that best fits the scores.

    The pairs above `threshold` divide the statements into connected components. No edge can be
    chosen between two of them, so each is solved separately.
    """
    _, part = connected_components(only(scores, scores.data > threshold), connection="weak")
    within = part[row_numbers(scores)] == part[scores.indices]
    weights = edge_weights(only(scores, within & ~np.isnan(scores.data)), threshold)
    parts = np.split(np.argsort(part, kind="stable"), np.bincount(part).cumsum()[:-1])
    return best_transitive(weights, (each.tolist() for each in parts if len(each) > 1))
