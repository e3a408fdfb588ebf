"""How often natural logic answers on MED and how often it is right, alone or in a cascade.

Usage: python benchmarks/natural_logic.py MED_FILE [CONFIG ...]
The configs are natural_logic.yaml and nli.yaml unless given. The file is split in two, and pairs
that share a sentence stay together. The rules were developed on the first half.
"""

import random
import sys

import networkx

import eop_py
from measuring import print_table


def sentence_key(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def halves(pairs: list[eop_py.Pair]) -> dict[str, list[eop_py.Pair]]:
    graph = networkx.Graph((sentence_key(p.text), sentence_key(p.hypothesis)) for p in pairs)
    groups = sorted(map(sorted, networkx.connected_components(graph)))
    random.Random(0).shuffle(groups)
    development = {key for group in groups[::2] for key in group}
    return {
        "development": [pair for pair in pairs if sentence_key(pair.text) in development],
        "held out": [pair for pair in pairs if sentence_key(pair.text) not in development],
    }


def main(file: str, *configs: str) -> None:
    split, rows = halves(eop_py.read_pairs(file)), []
    for config in configs or ("natural_logic.yaml", "nli.yaml"):
        recognizer = eop_py.Recognizer.from_config(config)
        for name, pairs in split.items():
            metrics = recognizer.evaluate(pairs)
            shares = [
                f"{share:.1%}" for share in (metrics.coverage, metrics.answered_accuracy or 0)
            ]
            rows.append([config, name, len(pairs), *shares])
    print_table(["Config", "Half", "Pairs", "Answered", "Right, of those"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
