"""How far the default precision, and another batch, move the transformer's answers."""

import argparse
import os

import numpy as np

import eop_py
from measuring import print_table
from transformer_speed import AVX2_ONLY, CHECKPOINT


def probabilities(eda, precision, pairs, batch):
    recognizer = eop_py.Recognizer.from_config({"eda": eda | {"precision": precision}})
    decisions = (d for part in eop_py.batches(pairs, batch) for d in recognizer.predict(part))
    return np.array([list(decision.probabilities.values()) for decision in decisions])


def compared(first, second):
    moves = abs(first[: len(second)] - second).max(axis=1)
    same = first[: len(second)].argmax(axis=1) == second.argmax(axis=1)
    figures = (np.median(moves), np.quantile(moves, 0.99), moves.max())
    return [len(second), f"{same.mean():.2%}", *(f"{figure:.1g}" for figure in figures)]


def rows(eda, precision, name, every):
    pairs = eop_py.read_pairs(name)[::every]
    exact, rounded = (probabilities(eda, p, pairs, len(pairs)) for p in ("float32", precision))
    yield [name, "Against float32", *compared(exact, rounded)]
    alone = probabilities(eda, precision, pairs[: len(pairs) // 20], 1)
    yield [name, "Alone against batched", *compared(rounded, alone)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", default=CHECKPOINT)
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--avx2", action="store_true", help="use no newer instructions")
    arguments = parser.parse_args()
    if arguments.avx2:
        os.environ |= AVX2_ONLY
    eda = {"type": "transformer", "checkpoint": arguments.checkpoint}
    print_table(
        ["Data", "Comparison", "Pairs", "Same label", "Median move", "99% under", "Largest"],
        (
            row
            for name, every in (("rte3:test", 1), ("sick:test", 3))
            for row in rows(eda, arguments.precision, name, every)
        ),
    )


if __name__ == "__main__":
    main()
