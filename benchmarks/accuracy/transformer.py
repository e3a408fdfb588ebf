"""docs/transformer.md: the checkpoints on RTE-3, and long texts on QAGS."""

import random
from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from sklearn.metrics import roc_auc_score

from accuracy import figure
from accuracy.scoring import BASE, LARGE, percent, tested
from eop_py import Recognizer, load_config, read_pairs
from eop_py.toolkit.documents import split_sentences

GERMAN_AND_ITALIAN = ("rte3_de:dev", "rte3_it:dev")
MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
XNLI_ONLY = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"


@figure(minutes=15)
def transformer_rte3():
    yield "Config", "Language", "Method", "Accuracy", "95% interval", "large, untrained"
    for config, language, method in [
        ("hybrid_rte3.yaml", "English", "large with a `head`, stacked with `overlap`"),
        ("nli_rte3_de.yaml", "German", "large with `logits`"),
        ("nli_rte3_it.yaml", "Italian", "large with `logits`"),
    ]:
        (test,) = load_config(config).data.test
        ours, untrained = tested(config), tested({"eda": LARGE}, test=test)
        interval = " to ".join(map(percent, ours.interval))
        scores = percent(ours.accuracy), interval, percent(untrained.accuracy)
        yield f"`{config}`", language, method, *scores


@figure(minutes=6)
def transformer_checkpoints():
    columns = ("rte3:dev", *GERMAN_AND_ITALIAN)
    yield "Checkpoint", *(f"`{name}`" for name in columns)
    for name, eda, sets in [
        ("base", BASE, ["rte3:dev"]),
        ("large", LARGE, columns),
        ("multilingual", BASE | {"checkpoint": MULTILINGUAL}, GERMAN_AND_ITALIAN),
        (f"`{XNLI_ONLY}`", BASE | {"checkpoint": XNLI_ONLY}, GERMAN_AND_ITALIAN),
    ]:
        scores = {data: percent(tested({"eda": eda}, test=data).accuracy) for data in sets}
        yield name, *(scores.get(data, "") for data in columns)


def windows(article: str, words: int) -> Iterator[str]:
    """Runs of whole sentences, of up to `words` words, that overlap by about half."""
    sentences = [article[start:end] for start, end in split_sentences(article)]
    start = end = 0
    while end < len(sentences):
        lengths = accumulate(len(sentence.split()) for sentence in sentences[start:])
        count = max(1, sum(length <= words for length in lengths))
        if start + count > end:
            end = start + count
            yield " ".join(sentences[start:end])
        start += (count + 1) // 2


@figure(minutes=4)
def transformer_qags():
    """QAGS has no training split. Settings were chosen on a seeded half of its articles."""
    recognizer, pairs = Recognizer.from_config({"eda": BASE}), read_pairs("qags")
    words = recognizer.config.eda.options.window // 2

    def entailment(some):
        return [decision.probabilities["entailment"] for decision in recognizer.predict(some)]

    systems = {
        "base on every window, taking the best": [
            max(entailment([(window, pair.hypothesis) for window in windows(pair.text, words)]))
            for pair in pairs
        ],
        "`transformer` with base": entailment(pairs),
    }
    articles = sorted({pair.text for pair in pairs})
    random.Random(0).shuffle(articles)
    chosen_on = np.array([pair.text in articles[: len(articles) // 2] for pair in pairs])
    gold = np.array([pair.label == "entailment" for pair in pairs])
    parts = {"Development half": chosen_on, "Other half": ~chosen_on, "All": slice(None)}
    yield "ROC AUC", *parts
    for name, scores in systems.items():
        areas = (roc_auc_score(gold[rows], np.array(scores)[rows]) for rows in parts.values())
        yield name, *(f"{area:.3f}" for area in areas)
