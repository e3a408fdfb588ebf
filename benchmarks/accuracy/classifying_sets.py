"""The development sets on which `classify.yaml` was chosen. Banking77 is not among them.

Those in benchmarks/classifying_sets/ are made up and model-labelled. The rest are public samples:
    python -m nltk.downloader qc reuters sentence_polarity
- Reuters-21578 (Reuters Ltd. and Carnegie Group; ApteMod), for long texts
- TREC's questions (Li and Roth 2002)
- Sentence polarity (Pang and Lee 2005)
"""

import random
from typing import NamedTuple

import yaml

from accuracy.scoring import BENCHMARKS

EXAMPLES = 2
REUTERS = {
    "earn": "company earnings",
    "acq": "mergers and acquisitions",
    "crude": "crude oil",
    "trade": "international trade",
    "money-fx": "foreign exchange",
    "interest": "interest rates",
    "money-supply": "money supply",
    "ship": "shipping",
    "sugar": "sugar",
    "coffee": "coffee",
    "gold": "gold",
    "gnp": "economic growth",
    "cpi": "consumer prices",
    "grain": "grain",
    "jobs": "employment",
    "ipi": "industrial production",
}
QUESTIONS = {
    "ABBR:exp": "abbreviation",
    "DESC:def": "definition",
    "DESC:reason": "reason",
    "ENTY:animal": "animal",
    "ENTY:body": "body part",
    "ENTY:color": "color",
    "ENTY:cremat": "books, films and music",
    "ENTY:dismed": "disease and medicine",
    "ENTY:event": "event",
    "ENTY:food": "food",
    "ENTY:lang": "language",
    "ENTY:sport": "sport",
    "ENTY:substance": "substance",
    "ENTY:veh": "vehicle",
    "HUM:gr": "organization",
    "HUM:ind": "person",
    "LOC:city": "city",
    "LOC:country": "country",
    "LOC:mount": "mountain",
    "NUM:count": "count",
    "NUM:date": "date",
    "NUM:dist": "distance",
    "NUM:money": "money",
    "NUM:perc": "percentage",
}


class LabelledSet(NamedTuple):
    classes: dict[str, dict]
    """Each class's examples, and perhaps its description. No example is among the texts."""
    gold: dict[str, list[str]]
    """Each text's classes."""


def written(name):
    """Read one of the made-up sets in benchmarks/classifying_sets/."""
    path = BENCHMARKS / "classifying_sets" / f"{name}.yaml"
    classes = yaml.safe_load(path.read_text(encoding="utf-8"))
    gold = {text: [] for text in classes.pop("none", {"texts": []})["texts"]}
    for label, entry in classes.items():
        for text in entry.pop("texts"):
            gold.setdefault(text, []).append(label)
    return LabelledSet(classes, gold)


def sampled(texts_by_class, count):
    classes, gold = {}, {}
    for label, texts in texts_by_class.items():
        draw = random.Random(0)
        chosen = sorted(sorted(set(texts)), key=lambda _: draw.random())[: EXAMPLES + count]
        classes[label] = {"examples": chosen[:EXAMPLES]}
        gold |= {text: [label] for text in chosen[EXAMPLES:]}
    return LabelledSet(classes, gold)


def reuters():
    from nltk.corpus import reuters

    def stories(topic):
        for name in reuters.fileids(topic):
            if name.startswith("training") and reuters.categories(name) == [topic]:
                yield " ".join(reuters.raw(name).split())

    return sampled({label: stories(topic) for topic, label in REUTERS.items()}, 5)


def questions():
    from nltk.corpus import qc

    rows = qc.tuples("train.txt")
    texts = {label: [text for c, text in rows if c == code] for code, label in QUESTIONS.items()}
    return sampled(texts, 7)


def polarity():
    from nltk.corpus import sentence_polarity

    labels = {"positive": "pos", "negative": "neg"}
    texts = {
        label: map(" ".join, sentence_polarity.sents(categories=code))
        for label, code in labels.items()
    }
    return sampled(texts, 60)


def single_label_sets():
    made_up = {name: written(name) for name in ("shop", "phone", "emotions", "news")}
    return made_up | {"reuters": reuters(), "questions": questions(), "polarity": polarity()}
