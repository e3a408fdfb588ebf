from collections import Counter

import pytest

from eop_plugins.datasets.excitement import split_topics
from eop_py import Label, Pair, read_pairs
from support import real_data

SIZES = {"food": (30, 50), "seats": (20, 4), "wifi": (6, 30), "staff": (10, 10)}
TOPICS = {
    topic: [
        Pair(topic, f"h{number}", Label.ENTAILMENT if number < yes else Label.NON_ENTAILMENT)
        for number in range(yes + no)
    ]
    for topic, (yes, no) in SIZES.items()
}


def topics(pairs):
    return {pair.text for pair in pairs}


@pytest.mark.parametrize("pure", [False, True])
def test_unbalanced_halves_hold_every_pair_once(pure):
    halves = split_topics(TOPICS, pure=pure, balanced=False)
    everything = Counter(pair for pairs in TOPICS.values() for pair in pairs)
    assert Counter(halves["train"] + halves["test"]) == everything
    assert len(halves["train"]) == len(halves["test"])


@pytest.mark.parametrize("pure", [False, True])
def test_balanced_halves_have_as_many_of_each_label_in_each_topic(pure):
    halves = split_topics(TOPICS, pure=pure, balanced=True)
    assert halves == split_topics(TOPICS, pure=pure, balanced=True)
    assert sum(map(len, halves.values())) == 2 * sum(map(min, SIZES.values()))
    for half in halves.values():
        counts = Counter((pair.text, pair.label) for pair in half)
        assert all(counts[t, "entailment"] == counts[t, "non_entailment"] for t in SIZES)


def test_pure_halves_share_no_topic_and_mix_halves_share_all():
    pure = split_topics(TOPICS, pure=True, balanced=True)
    mix = split_topics(TOPICS, pure=False, balanced=True)
    assert topics(pure["train"]).isdisjoint(topics(pure["test"]))
    assert topics(mix["train"]) == topics(mix["test"]) == set(SIZES)


@real_data
def test_the_named_splits():
    everything = read_pairs("excitement")
    assert (len(everything), len({pair.extra["topic"] for pair in everything})) == (25_382, 19)
    assert len(read_pairs("excitement:email0250")) == 26
    train, test = (read_pairs(f"excitement:pure-balanced-{half}") for half in ("train", "test"))
    assert (len(train), len(test)) == (6338, 6336)
    assert {p.extra["topic"] for p in train}.isdisjoint(p.extra["topic"] for p in test)
