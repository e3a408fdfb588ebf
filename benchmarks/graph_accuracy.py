"""Edge F1 of `eop graph` on the gold graphs, each topic held out of its model's training.

python benchmarks/graph_accuracy.py GOLD_FOLDER [CONFIG]
"""

import sys
from itertools import permutations, product
from pathlib import Path
from statistics import mean

import networkx as nx

import eop_py
from gold_graphs import edge_f1, read_topics
from measuring import print_table

FOLDS = 4
CROSS_ENCODER = {"type": "transformer", "checkpoint": "cross-encoder/nli-deberta-v3-xsmall"}


class Remembering:
    """Stands in for a Recognizer, so that the model sees each of a topic's pairs once."""

    def __init__(self, recognizer, statements):
        self.config = recognizer.config
        couples = list(permutations(statements, 2))
        self.decisions = dict(zip(couples, recognizer.predict(couples), strict=True))

    def stream(self, pairs):
        return ((pair, self.decisions[pair.text, pair.hypothesis]) for pair in pairs)

    def above(self, threshold):
        shares = ((couple, d.probabilities["entailment"]) for couple, d in self.decisions.items())
        return {couple for couple, share in shares if share > threshold}


def closure(hierarchy):
    graph = nx.transitive_closure(hierarchy.to_networkx(), reflexive=True)
    groups = hierarchy.groups
    return {(a, b) for i, j in graph.edges for a, b in product(groups[i], groups[j]) if a != b}


def main(folder, config="graph_excitement.yaml"):
    topics = sorted(read_topics(Path(folder)), key=lambda topic: -len(topic.statements))
    recognizer = eop_py.Recognizer.from_config(config)
    untrained = eop_py.Recognizer.from_config({"eda": CROSS_ENCODER})
    pairs = eop_py.read_pairs("excitement")
    analysed = recognizer.analyse(pairs)
    scores = {}
    for fold in range(FOLDS):
        held = topics[fold::FOLDS]
        names = {topic.name for topic in held}
        kept = [at for at, pair in enumerate(pairs) if pair.extra["topic"] not in names]
        recognizer.fit([pairs[at] for at in kept], analysed=[analysed[at] for at in kept])
        for topic in held:
            model = Remembering(recognizer, topic.statements)
            peer = Remembering(untrained, topic.statements)
            found = {
                "An untrained cross-encoder's pairs": peer.above(0.5),
                "`eop graph`": closure(eop_py.entailment_graph(model, topic.statements)),
                **{
                    f"The same model's pairs, above {at}": model.above(at) for at in (0.3, 0.4, 0.5)
                },
            }
            for name, edges in found.items():
                scores.setdefault(name, {})[topic.name] = 100 * edge_f1(edges, topic.edges)
    parts = (topics, topics[::2], topics[1::2])
    rows = [
        (name, *(f"{mean(f1[topic.name] for topic in part):.1f}" for part in parts))
        for name, f1 in scores.items()
    ]
    print_table(("Edges from", "All 19 topics", "10 tuning topics", "9 other topics"), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
