"""What WordNet's phrases add to the time of `adarte_plus_sick.yaml`, with no cached analysis.

python benchmarks/phrases.py [REPEATS]

It gives processor time, so other work on the machine matters little. Each figure is the least of
the repeats.
"""

import resource
import sys
import tempfile
from pathlib import Path

from measuring import EOP, print_table, process_cost

NO_CACHE = {"EOP_CACHE_MB": "0"}


def processor_seconds(command: list[object]) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    process_cost([EOP, *command, "--jobs", 1], NO_CACHE)
    return used() - before


def costs(phrases: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        config = ["--config", "adarte_plus_sick.yaml", "--set", f"knowledge.0.phrases={phrases}"]
        return (
            processor_seconds(["run", *config, "--output", folder]),
            processor_seconds(["predict", "--model", folder / "model", "sick:test"]),
        )


if __name__ == "__main__":
    repeats = int(sys.argv[1]) if sys.argv[1:] else 3
    rounds = [(*costs("false"), *costs("true")) for _ in range(repeats)]
    least = [min(column) for column in zip(*rounds, strict=True)]
    print_table(
        ("Command", "Seconds without phrases", "With them", "Ratio"),
        (
            (f"`eop {name}`", without, with_them, with_them / without)
            for name, without, with_them in zip(("run", "predict"), least, least[2:], strict=False)
        ),
    )
