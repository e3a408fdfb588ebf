"""`eop graph` on 5,000 statements with an AdArte model, and the recall that candidates cost.

python benchmarks/graph_speed.py GOLD_FOLDER
"""

import random
import sys
import tempfile
from pathlib import Path

import numpy as np

import eop_py
from eop_py.graphs.building import NEIGHBOURS, THRESHOLD, score_candidates
from gold_graphs import read_topics
from measuring import EOP, print_table, private_cache, process_cost

STATEMENTS = 5000


def main(folder):
    """The gold statements are hidden among SICK's sentences, which are full of near repeats."""
    topics = read_topics(Path(folder))
    gold = list(dict.fromkeys(text for topic in topics for text in topic.statements))
    others = sorted({pair.text for pair in eop_py.read_pairs("sick")})
    texts = gold + random.Random(0).sample(others, STATEMENTS - len(gold))
    training = eop_py.read_pairs("excitement:pure-unbalanced-train")[::3]
    trained_on = {pair.extra["topic"] for pair in training}
    topics = [topic for topic in topics if topic.name not in trained_on]
    with tempfile.TemporaryDirectory() as scratch, private_cache():
        recognizer = eop_py.Recognizer.from_config("adarte_excitement.yaml")
        recognizer.fit(training)
        recognizer.save(model := Path(scratch, "model"))
        Path(scratch, "all.txt").write_text("\n".join(texts), encoding="utf-8")
        cost = process_cost([EOP, "graph", Path(scratch, "all.txt"), "--model", model, "--json"])
        scored = ~np.isnan(score_candidates(recognizer, texts, NEIGHBOURS, THRESHOLD))
    place = {text: at for at, text in enumerate(gold)}
    recalls = [np.mean([scored[place[a], place[b]] for a, b in topic.edges]) for topic in topics]
    sizes = [len(topic.edges) for topic in topics]
    row = (
        f"{cost.seconds:.0f}",
        f"{cost.megabytes:,.0f}",
        f"{scored.sum():,} ({scored.mean():.1%})",
        f"{np.average(recalls, weights=sizes):.1%}",
        f"{np.mean(recalls):.1%}",
    )
    print_table(("Seconds", "Peak MB", "Pairs scored", "Gold edges scored", "By topic"), [row])


if __name__ == "__main__":
    main(*sys.argv[1:])
