"""AdArte on SICK: edit scripts against zss and edist, and the whole run against the bare parse."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import zss
from edist.ted import standard_ted_backtrace

import eop_py
from eop_py.toolkit.alignment import tree_pairs
from eop_py.toolkit.zhang_shasha import Shapes, cost_cells, edit_scripts
from measuring import EOP, best_seconds, print_table, private_cache, process_cost

ZSS_PAIRS = 300
BARE_PARSE = """
import json, sys, spacy
parser = spacy.load(sys.argv[1], exclude=["ner"])
for _ in parser.pipe(json.load(open(sys.argv[2]))): pass
"""


def cost(a, b):
    return 1.0 if a[1] != b[1] else 0.0 if a[0] == b[0] else 0.5


def children(tree):
    return [[i for i, node in enumerate(tree) if node.parent == at] for at in range(len(tree))]


def for_zss(tree):
    nodes = []
    for node, below in zip(tree, children(tree), strict=True):
        nodes.append(zss.Node((node.lemma, node.dep), [nodes[child] for child in below]))
    return nodes[-1]


def for_edist(tree):
    """Labels and adjacency lists, in pre-order."""
    below, order, pending = children(tree), [], [len(tree) - 1]
    while pending:
        order.append(pending.pop())
        pending += reversed(below[order[-1]])
    labels = [(tree[at].lemma, tree[at].dep) for at in order]
    return labels, [[order.index(child) for child in below[at]] for at in order]


def scripts_table(trees):
    """Time each library on trees in its own format. Computing the edit costs is timed too.

    edist runs with unit costs, its fastest mode. Our costs would need its slow Python callback.
    """
    numbers = {}
    sides = [
        (
            Shapes.of([[node.leftmost for node in tree] for tree in side]),
            np.array([numbers.setdefault(n.lemma, len(numbers)) for tree in side for n in tree]),
            np.array([numbers.setdefault(n.dep, len(numbers)) for tree in side for n in tree]),
        )
        for side in zip(*trees, strict=True)
    ]

    def ours():
        (sources, t_lemma, t_dep), (targets, h_lemma, h_dep) = sides
        _, left, right = cost_cells(sources, targets)
        differ = np.where(t_lemma[left] == h_lemma[right], 0.0, 0.5)
        return edit_scripts(sources, targets, np.where(t_dep[left] == h_dep[right], differ, 1.0))

    def by_zss():
        def change(a, b):
            return cost(a.label, b.label)

        costs = (lambda _: 1, lambda _: 1, change)
        return [
            zss.distance(t, h, zss.Node.get_children, *costs, return_operations=True)[0]
            for t, h in nested
        ]

    nested = [(for_zss(t), for_zss(h)) for t, h in trees[:: len(trees) // ZSS_PAIRS]]
    listed = [(*for_edist(t), *for_edist(h)) for t, h in trees]
    assert by_zss() == ours().distances[:: len(trees) // ZSS_PAIRS].tolist()
    own = best_seconds(ours, 7) / len(trees)
    peers = {
        "zss": best_seconds(by_zss) / len(nested),
        "edist": best_seconds(lambda: [standard_ted_backtrace(*pair) for pair in listed])
        / len(listed),
        "eop-py": own,
    }
    rows = [(name, each * 1e6, each / own) for name, each in peers.items()]
    print_table(("Edit scripts by", "µs a pair", "Times ours"), rows)


def run_table(recognizer, pairs):
    with tempfile.TemporaryDirectory() as scratch, private_cache() as cache:
        texts = Path(scratch, "texts.json")
        texts.write_text(json.dumps(sorted({s for p in pairs for s in (p.text, p.hypothesis)})))
        model = [resource.fetch() for resource in recognizer.pipeline.resources()]
        bare = [sys.executable, "-c", BARE_PARSE, *(model or ["en_core_web_sm"]), texts]
        run = [EOP, "run", "--config", "adarte_sick.yaml", "--output", Path(scratch, "run")]

        def cold():
            shutil.rmtree(cache / "analyses", ignore_errors=True)
            return process_cost(run)

        trials = {
            "Load spaCy and parse": lambda: process_cost(bare),
            "`eop run`, empty cache": cold,
            "`eop run`, warm cache": lambda: process_cost(run),
            "`eop --help`": lambda: process_cost([EOP, "--help"]),
        }
        costs = {name: min(trial() for _ in range(3)) for name, trial in trials.items()}
    floor = next(iter(costs.values())).seconds
    rows = [(name, c.seconds, c.seconds / floor, round(c.megabytes)) for name, c in costs.items()]
    print_table(("Process", "Seconds", "Times the parse", "Peak MB"), rows)


if __name__ == "__main__":
    adarte, sick = eop_py.Recognizer.from_config("adarte_sick.yaml"), eop_py.read_pairs("sick")
    scripts_table(tree_pairs(adarte.analyse(sick)))
    print()
    run_table(adarte, sick)
