"""A graph of 5,000 statements with an AdArte model, and the recall that candidates cost.

python benchmarks/graph_speed.py GOLD_FOLDER
"""

import random
import resource
import sys
from pathlib import Path

import numpy as np

import eop_py
from gold_graphs import read_topics
from measuring import best_seconds, print_table, private_cache

STATEMENTS = 5000


def _key(text, hypothesis):
    return hash((text.casefold().rstrip(".! "), hypothesis.casefold().rstrip(".! ")))


class Watched:
    """Stands in for a Recognizer, and notes which pairs it is asked about."""

    def __init__(self, recognizer):
        self.recognizer, self.scored = recognizer, set()

    def stream(self, pairs):
        for pair, decision in self.recognizer.stream(pairs):
            self.scored.add(_key(pair.text, pair.hypothesis))
            yield pair, decision


def main(folder):
    """The gold statements are hidden among SICK's sentences, which are full of near repeats."""
    topics = read_topics(Path(folder))
    gold = list(dict.fromkeys(text for topic in topics for text in topic.statements))
    others = sorted({pair.text for pair in eop_py.read_pairs("sick")})
    texts = gold + random.Random(0).sample(others, STATEMENTS - len(gold))
    training = eop_py.read_pairs("excitement:pure-unbalanced-train")[::3]
    trained_on = {pair.extra["topic"] for pair in training}
    topics = [topic for topic in topics if topic.name not in trained_on]
    with private_cache():
        model = Watched(eop_py.Recognizer.from_config("adarte_excitement.yaml").fit(training))
        seconds = best_seconds(lambda: eop_py.entailment_graph(model, texts, threshold=0.35), 1)
    recalls = [np.mean([_key(*edge) in model.scored for edge in t.edges]) for t in topics]
    sizes = [len(topic.edges) for topic in topics]
    row = (
        f"{seconds:.0f}",
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f}",
        f"{len(model.scored):,} ({len(model.scored) / STATEMENTS**2:.1%})",
        f"{np.average(recalls, weights=sizes):.1%}",
        f"{np.mean(recalls):.1%}",
    )
    print_table(("Seconds", "Peak MB", "Pairs scored", "Gold edges scored", "By topic"), [row])


if __name__ == "__main__":
    main(*sys.argv[1:])
