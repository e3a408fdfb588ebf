"""How far bfloat16, and another batch, move the transformer's answers."""

import argparse

import numpy as np

import eop_py
from measuring import print_table


def probabilities(checkpoint, precision, pairs, batch):
    eda = {"type": "transformer", "checkpoint": checkpoint, "precision": precision}
    recognizer = eop_py.Recognizer.from_config({"eda": eda})
    decisions = (d for part in eop_py.batches(pairs, batch) for d in recognizer.predict(part))
    return np.array([list(decision.probabilities.values()) for decision in decisions])


def compared(first, second):
    moves = abs(first[: len(second)] - second).max(axis=1)
    same = first[: len(second)].argmax(axis=1) == second.argmax(axis=1)
    figures = (np.quantile(moves, 0.99), moves.max())
    return [len(second), f"{same.mean():.2%}", *(f"{figure:.1g}" for figure in figures)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", default="cross-encoder/nli-deberta-v3-xsmall")
    parser.add_argument("--data", default="sick:train")
    arguments = parser.parse_args()
    pairs = eop_py.read_pairs(arguments.data)
    together, alone = (
        {p: probabilities(arguments.checkpoint, p, some, batch) for p in ("float32", "bfloat16")}
        for some, batch in ((pairs, len(pairs)), (pairs[: len(pairs) // 20], 1))
    )
    print_table(
        ["Comparison", "Pairs", "Same label", "99% move less than", "Largest move"],
        [
            ["bfloat16 against float32", *compared(*together.values())],
            *([f"Alone against batched, {p}", *compared(together[p], alone[p])] for p in alone),
        ],
    )


if __name__ == "__main__":
    main()
