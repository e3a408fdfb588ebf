"""The placeholder kernel's Gram matrix against compiled enumeration, and its memory on SICK.

    python benchmarks/kernel_speed.py [--set eda.words=none]

The enumerations are given the product's own matching and its own loop for Δ, so only the search
differs. They must arrive at the same matrix.
"""

import argparse
import tempfile
from functools import partial

import numpy as np
from numba import njit

from eop_plugins.edas.placeholder_kernel.kernel.forest import Forest
from eop_plugins.edas.placeholder_kernel.kernel.loops import side_weights
from eop_plugins.edas.placeholder_kernel.kernel.matching import FALSE, TRUE, enter_row, gather
from eop_plugins.edas.placeholder_kernel.kernel.search import bounds
from eop_plugins.edas.placeholder_kernel.options import Space
from eop_plugins.edas.placeholder_kernel.spaces import Spaces
from eop_py import AnalysedPair, Context, Recognizer, read_pairs
from eop_py.runtime.parallel import Workers
from measuring import EOP, best_seconds, print_table, process_cost

MAX_PLACEHOLDERS = 64
"""The most placeholders that a pair may have."""

ENUMERATIONS = EVERY, MATCHED, NEEDED = range(3)
NAMES = (
    "Enumerating every correspondence (equation 6)",
    "... only over placeholders that occur in a match",
    "... only over assignments that a match needs",
)


@njit(_nrt=False)
def best_correspondence(varying, assigned, scratch, sizes, enumeration, memory):
    """Try every way to match the smaller set of placeholders, and return the best kernel value."""
    table, names, partners, taken = memory
    for assignment in scratch.assignments[:assigned]:
        names[assignment.row] = names[assignment.column] = -1
    rows = columns = 0
    for assignment in scratch.assignments[:assigned]:
        if names[assignment.row] < 0:
            names[assignment.row], rows = rows, rows + 1
        if names[assignment.column] < 0:
            names[assignment.column], columns = columns, columns + 1
    if enumeration == EVERY:
        rows, columns = sizes
    few, many, needed_only = min(rows, columns), max(rows, columns), enumeration == NEEDED
    table[:few, : many + 1] = -1
    for index, assignment in enumerate(scratch.assignments[:assigned]):
        i, j = names[assignment.row], names[assignment.column]
        table[(i, j) if rows <= columns else (j, i)] = index
        assignment.state = FALSE

    best, level = 0.0, 0
    partners[0] = -1
    while level >= 0:
        if level == few:
            best = max(best, bounds(varying, scratch)[0])
            level -= 1
            continue
        j = partners[level]
        if j >= 0:
            taken[j] = False
            if table[level, j] >= 0:
                scratch.assignments[table[level, j]].state = FALSE
        j += 1
        while j < many and (taken[j] or (needed_only and table[level, j] < 0)):
            j += 1
        if j >= many + needed_only:  # partner number `many` stands for none
            level -= 1
            continue
        partners[level], taken[j] = j, j < many
        if table[level, j] >= 0:
            scratch.assignments[table[level, j]].state = TRUE
        level += 1
        partners[level] = -1
    return best


@njit(_nrt=False)
def enumerate_rows(nodes, sizes, decay, scratch, enumeration, memory, values):
    for row in range(len(values)):
        enter_row(nodes, row, scratch)
        for column in range(row):
            weights = side_weights(nodes, row, nodes, column)
            _, varying, assigned, value = gather(nodes, nodes, column, weights, decay, scratch)
            if varying:
                both = sizes[row], sizes[column]
                value += best_correspondence(varying, assigned, scratch, both, enumeration, memory)
            values[row, column] = value


def enumeration_seconds(
    forest: Forest, sizes: np.ndarray, gram: np.ndarray, enumeration: int
) -> float:
    assert forest.placeholders <= MAX_PLACEHOLDERS
    nodes, room = forest.facing(forest)
    memory = (
        np.empty((MAX_PLACEHOLDERS, MAX_PLACEHOLDERS + 1), np.int64),
        np.empty(2 * MAX_PLACEHOLDERS, np.int64),
        np.empty(MAX_PLACEHOLDERS + 1, np.int64),
        np.zeros(MAX_PLACEHOLDERS + 1, np.bool_),
    )
    values = np.zeros(gram.shape)
    work = partial(
        enumerate_rows, nodes, sizes, forest.options.decay, room.scratch(), enumeration, memory
    )
    work(values[:2])  # compiles
    seconds = best_seconds(lambda: work(values), 1)
    np.testing.assert_allclose(values, np.tril(gram, -1), rtol=1e-6, atol=1e-12)
    return seconds


def placeholder_count(spaces: Spaces, pair: AnalysedPair) -> int:
    _, hypothesis = spaces.trees(Space.PLAC_ALL, pair)
    return len({node.placeholder for node in hypothesis} - {None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    settings = parser.parse_args().set
    recognizer = Recognizer.from_config("kernel_rte3.yaml", settings)
    pairs = recognizer.analyse(read_pairs("rte3"))
    spaces = recognizer.eda.spaces
    forest = spaces.forest(Space.PLAC_ALL, pairs)
    sizes = np.array([placeholder_count(spaces, pair) for pair in pairs])
    one, two = Context(workers=Workers(1)), Context(workers=Workers(2))
    gram = forest.gram(one)
    search = best_seconds(lambda: forest.gram(one), 5)
    times = {
        "Search, one core": search,
        "Search, two cores": best_seconds(lambda: forest.gram(two), 5),
    }
    for name, enumeration in zip(NAMES, ENUMERATIONS, strict=True):
        times[name] = enumeration_seconds(forest, sizes, gram, enumeration)
    entries = len(pairs) * (len(pairs) - 1) / 2
    print_table(
        ["RTE-3's Gram matrix", "Seconds", "µs an entry", "Speed-up of the search on one core"],
        [(name, spent, 1e6 * spent / entries, spent / search) for name, spent in times.items()],
    )
    print(f"\nTwo cores are {search / times['Search, two cores']:.2f} times as fast as one.")

    with tempfile.TemporaryDirectory() as folder:
        cost = process_cost([EOP, "run", "--config", "kernel_sick.yaml", "--output", folder])
    print(f"`eop run` on SICK: {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB at its peak.")


if __name__ == "__main__":
    main()
