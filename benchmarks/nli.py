"""The accuracy of nli.yaml, beside that of its checkpoint alone.

Usage: python benchmarks/nli.py DATA_FOLDER development|test [DATA ...]
The folder holds med/MED.tsv. Each further DATA is a file of labelled pairs or a data set's name.
The everyday pairs, in nli_development.tsv and nli_held_out.jsonl, are made up and model-labelled.
"""

import sys
from pathlib import Path

import eop_py
from measuring import print_table
from natural_logic import CHECKPOINT, HALVES, med

EVERYDAY = Path(__file__).with_name("nli_development.tsv")
HELD_OUT = Path(__file__).with_name("nli_held_out.jsonl")
SETS = {"development": ["rte3:dev", str(EVERYDAY)], "test": ["rte3:test", str(HELD_OUT)]}


def main(data: str, half: str, *more: str) -> None:
    sets = {f"MED, {half} half": med(Path(data), half)}
    sets |= {Path(name).name: eop_py.read_pairs(name) for name in (*SETS[half], *more)}
    recognizers = [eop_py.Recognizer.from_config(c) for c in ("nli.yaml", {"eda": CHECKPOINT})]
    rows = [
        [name, len(pairs), *(f"{each.evaluate(pairs).accuracy:.1%}" for each in recognizers)]
        for name, pairs in sets.items()
    ]
    print_table(["Data", "Pairs", "nli.yaml", "The checkpoint alone"], rows)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[2] not in HALVES:
        sys.exit(__doc__)
    main(*sys.argv[1:])
