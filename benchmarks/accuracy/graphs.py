"""Entailment graphs against the gold ones, on topics that the model was not trained on."""

import random
from itertools import permutations
from statistics import mean

import numpy as np

import eop_py
from accuracy import figure
from accuracy.scoring import percent
from eop_py.graphs.building import statement_key
from gold_graphs import closure, edge_f1, read_topics

FOLDS = 4
THRESHOLD = 0.35
WAYS = {"Meaning and spelling": ["meaning", "spelling"], "Spelling": ["spelling"]}
CROSS_ENCODER = {"type": "transformer", "checkpoint": "cross-encoder/nli-deberta-v3-xsmall"}


class CachedRecognizer:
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


@figure(minutes=45)
def graphs_topics():
    topics = sorted(read_topics(), key=lambda topic: -len(topic.statements))
    recognizer = eop_py.Recognizer.from_config("graph_excitement.yaml")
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
            model = CachedRecognizer(recognizer, topic.statements)
            peer = CachedRecognizer(untrained, topic.statements)
            graph = eop_py.entailment_graph(model, topic.statements)
            found = {
                "`eop graph` with `graph_excitement.yaml`": closure(graph, topic.statements),
                **{
                    f"The same model's pairs, above {at}": model.above(at) for at in (0.3, 0.4, 0.5)
                },
                f"The pairs of `{CROSS_ENCODER['checkpoint']}`, untrained": peer.above(0.5),
            }
            for name, edges in found.items():
                scores.setdefault(name, {})[topic.name] = 100 * edge_f1(edges, topic.edges)
    parts = (topics, topics[::2], topics[1::2])
    yield "Edges from", "All 19 topics", "10 tuning topics", "9 other topics"
    for name, f1 in scores.items():
        yield name, *(f"{mean(f1[topic.name] for topic in part):.1f}" for part in parts)


def quick_model():
    """An AdArte model, and the names of the topics that it was trained on."""
    training = eop_py.read_pairs("excitement:pure-unbalanced-train")[::3]
    model = eop_py.Recognizer.from_config("adarte_excitement.yaml").fit(training)
    return model, {pair.extra["topic"] for pair in training}


def _key(text, hypothesis):
    return hash((statement_key(text), statement_key(hypothesis)))


class RecordingRecognizer:
    """Stands in for a Recognizer, and notes which pairs it is asked about."""

    def __init__(self, recognizer):
        self.recognizer, self.scored = recognizer, set()
        self.config, self.context = recognizer.config, recognizer.context

    def stream(self, pairs):
        for pair, decision in self.recognizer.stream(pairs):
            self.scored.add(_key(pair.text, pair.hypothesis))
            yield pair, decision


@figure(minutes=5)
def graphs_candidates():
    """The gold statements are hidden among SICK's sentences, which are full of near repeats."""
    topics = read_topics()
    gold = list(dict.fromkeys(text for topic in topics for text in topic.statements))
    others = sorted({pair.text for pair in eop_py.read_pairs("sick")})
    texts = gold + random.Random(0).sample(others, 5000 - len(gold))
    recognizer, trained_on = quick_model()
    topics = [topic for topic in topics if topic.name not in trained_on]
    yield "Neighbours by", "Pairs scored", "Gold edges among them", "By topic", "Edge F1 by topic"
    for name, kinds in WAYS.items():
        model = RecordingRecognizer(recognizer)
        graph = eop_py.entailment_graph(model, texts, neighbours_by=kinds, threshold=THRESHOLD)
        hits = [[_key(*edge) in model.scored for edge in topic.edges] for topic in topics]
        f1 = mean(edge_f1(closure(graph, topic.statements), topic.edges) for topic in topics)
        shares = np.concatenate(hits).mean(), mean(map(np.mean, hits)), f1
        yield name, f"{len(model.scored):,}", *map(percent, shares)
