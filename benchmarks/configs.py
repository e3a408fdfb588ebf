"""The README's configs as users run them: whole processes, on all cores, with no cached analysis.

python benchmarks/configs.py [CONFIG ...]
"""

import json
import sys
import tempfile
from pathlib import Path

import eop_py
from measuring import EOP, NO_CACHE, print_table, process_cost

CONFIGS = ["nli", "adarte_sick", "adarte_plus_sick", "cascade_sick", "kernel_rte3"]
CONFIGS += ["hybrid_sick", "hybrid_rte3", "nli_rte3_de", "nli_rte3_it", "hybrid_excitement"]


def row(name, folder):
    (test,) = eop_py.load_config(name).data.test or ["rte3:test"]
    run = [EOP, "run", "--config", name, "--test", test, "--output", folder, "--json"]
    training = process_cost(run, NO_CACHE)
    predicting = process_cost([EOP, "predict", "--model", folder / "model", test], NO_CACHE)
    metrics = json.loads(training.output)
    return [
        f"`{name}.yaml`",
        test,
        *(f"{figure:,.0f}" for figure in training[:2]),
        f"{metrics['pairs'] / predicting.seconds:,.0f}",
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            ("Config", "Test set", "`run` seconds", "`run` MB", "`predict` pairs/s"),
            (row(name, Path(scratch, name)) for name in sys.argv[1:] or CONFIGS),
        )
