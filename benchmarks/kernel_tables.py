"""Tables 3, 4, 5 and 7 of Zanzotto, Pennacchiotti and Moschitti (2009), ours beside the paper's.

    python benchmarks/kernel_tables.py 3 4 5 7 [--set eda.words=none]

Each cell is what `eop cv --config kernel_rte3.yaml --set eda.spaces=[...]` gives on that data.
"""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

from eop_py import Recognizer, read_pairs
from eop_py.experiments.cross_validation import CrossValidation, cross_validate
from eop_py.experiments.design import Design
from eop_py.experiments.significance import over_folds
from measuring import print_table


class Row(NamedTuple):
    data: str
    folds: int
    repeats: int


RTE1, RTE2, RTE3 = (Row(f"rte{number}", 2, 4) for number in (1, 2, 3))
RTE = Row("rte1 rte2 rte3", 6, 5)

TABLES = {
    3: (
        ["synt", "plac_basic", "plac_all"],
        {
            RTE1: [55.18, 55.34, 56.12],
            RTE2: [55.02, 58.99, 61.26],
            RTE3: [50.12, 59.92, 62.29],
            RTE: [54.07, 60.31, 58.27],
        },
    ),
    4: (
        ["synt", "synt + trig", "plac_all", "plac_all + trig"],
        {RTE2: [54.80, 53.66, 59.56, 59.26]},
    ),
    5: (
        ["lex", "lex + synt", "lex + plac_basic", "lex + plac_all"],
        {
            RTE1: [58.56, 59.58, 60.12, 60.19],
            RTE2: [61.47, 61.80, 62.87, 63.69],
            RTE3: [68.16, 67.77, 67.87, 68.32],
            RTE: [63.31, 63.36, 63.67, 64.07],
        },
    ),
    7: (["ta", "tap", "plac_all"], {Row("rte2", 4, 1): [61.29, 62.47, 61.35]}),
}

SIGN_TESTS = [
    (RTE, "lex + plac_all", "lex"),
    (RTE, "lex + plac_all", "lex + synt"),
    (Row("rte2", 4, 1), "tap", "plac_all"),
]
"""The comparisons that the paper calls significant."""


def run(row: Row, sums: Sequence[str], settings: Sequence[str]) -> list[CrossValidation]:
    recognizers = [
        Recognizer.from_config(
            "kernel_rte3.yaml", [*settings, f"eda.spaces=[{spaces.replace(' +', ',')}]"]
        )
        for spaces in sums
    ]
    pairs = [pair for name in row.data.split() for pair in read_pairs(name)]
    design = Design.folded(pairs, row.folds, row.repeats, recognizers[0].config.seed, None)
    return cross_validate(recognizers, design)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="+", choices=TABLES)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    arguments = parser.parse_args()

    wanted: dict[Row, dict[str, None]] = {}
    for sums, rows in map(TABLES.__getitem__, arguments.tables):
        for row in rows:
            wanted.setdefault(row, {}).update(dict.fromkeys(sums))
    results = {
        (row, spaces): result
        for row, sums in wanted.items()
        for spaces, result in zip(sums, run(row, list(sums), arguments.set), strict=True)
    }

    def cell(row: Row, spaces: str, published: float) -> str:
        ours = results[row, spaces]
        return f"{100 * ours.accuracy:.1f} ± {100 * ours.deviation:.1f} ({published:.1f})"

    for number in arguments.tables:
        sums, rows = TABLES[number]
        print(f"\nTable {number}: our mean ± deviation (the paper's mean)\n")
        lines = [
            [
                row.data.replace(" ", " + "),
                f"{row.folds} x {row.repeats}",
                *(cell(row, *both) for both in zip(sums, published, strict=True)),
            ]
            for row, published in rows.items()
        ]
        print_table(["Data", "Folds", *(f"`{spaces}`" for spaces in sums)], lines)
    for row, better, worse in SIGN_TESTS:
        if (row, better) in results:
            folds = [results[row, spaces].fold_accuracies for spaces in (better, worse)]
            print(f"\n{better} against {worse} on {row.data}: {over_folds(*folds)}")


if __name__ == "__main__":
    main()
