"""The time that natural logic adds to parsing.

Usage: python benchmarks/natural_logic_speed.py DATA [DATA ...]
Each DATA is a file of pairs or a data set's name, such as sick:test or rte3:test.
"""

import os
import sys
import time
from itertools import islice
from pathlib import Path

import eop_py
from measuring import print_table

PAIRS = 1500
REPEATS = 3


def seconds(recognizer: eop_py.Recognizer, pairs: list[eop_py.Pair]) -> tuple[float, float]:
    """The processor time to parse the pairs, and then to decide them."""
    start = time.process_time()
    analysed = recognizer.analyse(pairs)
    parsed = time.process_time()
    recognizer.predict(pairs, analysed=analysed)
    return parsed - start, time.process_time() - parsed


def main(sources: list[str]) -> None:
    os.environ["EOP_CACHE_MB"] = "0"
    rows = []
    for source in sources:
        pairs = list(islice(eop_py.stream_pairs(source), PAIRS))
        runs = []
        for _ in range(REPEATS):
            # A new recognizer remembers no words, and one pair loads its parser and its aligner.
            recognizer = eop_py.Recognizer.from_config("natural_logic.yaml", jobs=1)
            recognizer.decide("No big dog saw a cat.", "No dog saw a black kitten.")
            runs.append(seconds(recognizer, pairs))
        parse, logic = map(min, zip(*runs, strict=True))
        rows.append([Path(source).name, len(pairs), parse, logic, f"{logic / parse:.0%}"])
    print_table(["Data", "Pairs", "Parse (s)", "Natural logic (s)", "Added"], rows)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
