"""`eop classify` against transformers' zero-shot pipeline on Banking77, with the same checkpoint.

Both are loaded and warm, and have the same template. The peer gets its fastest precision and batch
size, and texts sorted by length. We get our defaults, and our time includes encoding the classes.
The peer reads 77 pairs for a text, so it gets only an even sample, on which both are scored.
"""

import argparse
from functools import partial
from statistics import mean

import eop_py
from accuracy.classifying import banking77
from measuring import best_seconds, print_table

PRECISIONS = ("float32", "bfloat16")
BATCH_SIZES = (16, 39, 77, 154)


def evenly(items, count):
    return [items[len(items) * at // count] for at in range(min(count, len(items)))]


def fastest_peer(config, classes, trial):
    """Return its precision, its batch size, and a function from texts to results."""
    from transformers import pipeline

    peers = {}
    for precision in PRECISIONS:
        checkpoint = config.eda.options.checkpoint
        peer = pipeline("zero-shot-classification", checkpoint, dtype=precision)
        peers[precision] = partial(
            peer, candidate_labels=classes, hypothesis_template=config.classify.template
        )

    def seconds(precision, size):
        return best_seconds(partial(peers[precision], trial, batch_size=size), repeats=2)

    precision = min(PRECISIONS, key=lambda precision: seconds(precision, 77))
    size = min(BATCH_SIZES, key=partial(seconds, precision))
    return precision, size, partial(peers[precision], batch_size=size)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-texts", type=int, default=77)
    parser.add_argument("--texts", type=int, default=3080)
    parser.add_argument("--set", action="append", default=[], help="as for eop classify")
    arguments = parser.parse_args()
    texts, gold, classes = banking77()
    right = dict(zip(texts, gold, strict=True))
    sample = sorted(evenly(texts, arguments.peer_texts), key=len)
    texts = evenly(texts, arguments.texts)

    ours = eop_py.ZeroShotClassifier.from_config(overrides=arguments.set)
    ours.classify(sample, ["money", "travel"])
    our_rate = len(texts) / best_seconds(partial(ours.classify, texts, classes), repeats=1)
    our_labels = [result.label for result in ours.classify(sample, classes)]

    precision, size, peer = fastest_peer(ours.recognizer.config, classes, evenly(sample, 2))
    found = []
    peer_rate = len(sample) / best_seconds(lambda: found.extend(peer(sample)), repeats=1)
    peer_labels = [result["labels"][0] for result in found]

    def accuracy(labels):
        return 100.0 * mean(
            label == right[text] for text, label in zip(sample, labels, strict=True)
        )

    print_table(
        ["Method", "Texts a second", "Ratio", f"Accuracy on {len(sample)} texts"],
        [
            [
                f"transformers ({precision}, batches of {size})",
                peer_rate,
                1.0,
                accuracy(peer_labels),
            ],
            ["`eop classify`", our_rate, our_rate / peer_rate, accuracy(our_labels)],
        ],
    )


if __name__ == "__main__":
    main()
