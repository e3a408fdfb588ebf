"""How `eop graph` grows from 2,000 statements to 20,000, with an AdArte model on one core.

python benchmarks/graph_speed.py
"""

import random

import eop_py
from accuracy.graphs import THRESHOLD, WAYS, quick_model
from eop_py.graphs.building import statement_key
from measuring import EOP, print_table, private_cache, process_cost

SIZES = (2000, 20_000)
SOURCES = [
    "excitement",
    "sick",
    "banking77:test",
    "rte1",
    "rte2",
    "rte3",
    "med:development",
    "factcheck",
    "qags",
]


def mixed_statements():
    """Sentences of many kinds, shuffled, so that a small sample is like a large one."""
    pairs = (pair for source in SOURCES for pair in eop_py.read_pairs(source))
    texts = sorted({text for pair in pairs for text in (pair.text, pair.hypothesis)})
    short = [eop_py.normalise(text) for text in texts if len(text) < 200]
    distinct = list({statement_key(text): text for text in short}.values())
    return random.Random(0).sample(distinct, max(SIZES))


def cost(model, statements, kinds):
    """The time and memory of the whole command, with no cached analyses."""
    with private_cache() as folder:
        model.save(folder / "model")
        (folder / "statements.txt").write_text("\n".join(statements), encoding="utf-8")
        command = [EOP, "graph", folder / "statements.txt", "--model", folder / "model"]
        command += ["--threshold", THRESHOLD, "--jobs", 1, "--output", folder / "graph.json"]
        return process_cost(command + [f"--neighbours-by={kind}" for kind in kinds])


def main():
    statements, (model, _) = mixed_statements(), quick_model()
    rows = []
    for name, kinds in WAYS.items():
        small, large = (cost(model, statements[:size], kinds) for size in SIZES)
        cells = (f"{each.seconds:,.0f} s, {each.megabytes:,.0f} MB" for each in (small, large))
        rows.append((name, *cells, f"{large.seconds / small.seconds:.1f}"))
    print_table(("Neighbours by", *(f"{size:,}" for size in SIZES), "Times the time"), rows)


if __name__ == "__main__":
    main()
