"""What WordNet's phrases add to the time of `adarte_plus_sick.yaml`, with no cached analysis.

python benchmarks/phrases.py [REPEATS]

It gives processor time, so other work on the machine matters little. Each figure is the least of
the repeats.
"""

import sys
import tempfile
from pathlib import Path

from measuring import EOP, NO_CACHE, cpu_seconds, print_table


def on_one_core(command: list[object]) -> float:
    return cpu_seconds([EOP, *command, "--jobs", 1], NO_CACHE)


def costs(phrases: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        config = ["--config", "adarte_plus_sick.yaml", "--set", f"knowledge.0.phrases={phrases}"]
        return (
            on_one_core(["run", *config, "--output", folder]),
            on_one_core(["predict", "--model", folder / "model", "sick:test"]),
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
