"""How AdArte's cost grows with the pairs and with the text, and what a first start costs."""

import os
import shutil
import tempfile
from itertools import islice
from pathlib import Path

import eop_py
from measuring import EOP, best_seconds, print_table, process_cost
from workload import adarte_model, arguments, distinct_pairs

PAIRS = 2000
PAIR = ("--text", "A man is driving a red car", "--hypothesis", "A car is being driven")


def with_more_pairs(model, folder, *flags):
    costs = []
    for count in (PAIRS, 10 * PAIRS):
        eop_py.write_pairs(islice(distinct_pairs(), count), file := folder / "pairs.jsonl")
        costs.append(process_cost([EOP, "predict", "--model", model, file, *flags]))
    return costs[1].seconds / costs[0].seconds, costs[1].megabytes / costs[0].megabytes


def with_longer_text(model):
    recognizer, news = eop_py.load(model), eop_py.read_pairs("rte2:test")

    def seconds(paragraphs):
        text = " ".join(pair.text for pair in news[:paragraphs])
        return best_seconds(lambda: recognizer.decide(text, news[0].hypothesis))

    return seconds(200) / seconds(20)


def starts(model, folder):
    """Time a first and a second start, also in a read-only install.

    That is simulated by a copy of the package in which each `__pycache__` is a file.
    """
    site = folder / "site"
    shutil.copytree(
        Path(eop_py.__file__).parent, site / "eop_py", ignore=lambda *_: ["__pycache__"]
    )
    for package in site.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    places = {
        "": {"NUMBA_CACHE_DIR": str(folder / "compiled")},
        ", read-only install": {
            "PYTHONPATH": str(site),
            "XDG_CACHE_HOME": str(folder / "home"),
            "EOP_CACHE": str(eop_py.cache_folder()),
        },
    }
    for name, env in places.items():
        for when in ("First", "Second"):
            cost = process_cost([EOP, "predict", "--model", model, *PAIR], env)
            yield f"{when} start{name}", cost.seconds


if __name__ == "__main__":
    os.environ["EOP_CACHE_MB"] = "0"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        trained = adarte_model(arguments(__doc__).parse_args().model, scratch)
        rows = [
            ("The pairs, `--jobs 1`", *with_more_pairs(trained, scratch, "--jobs", 1)),
            ("The pairs, all cores", *with_more_pairs(trained, scratch)),
            ("The text's length", with_longer_text(trained), ""),
        ]
        print_table(("Ten times", "Times the time", "Times a process's memory"), rows)
        print()
        print_table(("`eop predict` of one pair", "Seconds"), starts(trained, scratch))
