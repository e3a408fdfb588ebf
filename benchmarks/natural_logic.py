"""How much of MED natural logic answers alone, and how much of that is right.

Usage: python benchmarks/natural_logic.py DATA_FOLDER development|test
The folder holds med/MED.tsv. In alternate blocks of 50 rows, the first of each two is the
development half. The rules were made on that half, and the other is only scored.
"""

import csv
import sys
from pathlib import Path

import eop_py
from eop_py import Label, Pair
from measuring import print_table

HALVES = ("development", "test")
BLOCK = 50
CHECKPOINT = {"type": "transformer", "checkpoint": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"}


def med(data: Path, half: str) -> list[Pair]:
    """MED has two labels, and writes "neutral" for whatever is not entailment."""
    with (data / "med/MED.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        Pair(
            row["sentence1"],
            row["sentence2"],
            label=Label.ENTAILMENT if row["gold_label"] == "entailment" else Label.NON_ENTAILMENT,
        )
        for number, row in enumerate(rows)
        if HALVES[number // BLOCK % 2] == half
    ]


def main(data: str, half: str) -> None:
    pairs = med(Path(data), half)
    metrics = eop_py.Recognizer.from_config("natural_logic.yaml").evaluate(pairs)
    shares = [f"{share:.1%}" for share in (metrics.coverage, metrics.answered_accuracy or 0)]
    print_table(["Half", "Pairs", "Answered", "Right, of those"], [[half, len(pairs), *shares]])


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[2] not in HALVES:
        sys.exit(__doc__)
    main(*sys.argv[1:])
