from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import eop_py
import support
from eop_plugins.edas.edit_distance.distance import Costs
from eop_plugins.edas.edit_distance.threshold import Threshold
from eop_py import EopError, Pair, Recognizer

EDAS = ["edit_distance", "overlap"]


@pytest.fixture(scope="module")
def trained(sample_train):
    @cache
    def train(eda):
        return Recognizer.from_config({"eda": eda, "knowledge": "wordnet"}).fit(sample_train)

    return train


@given(
    t=st.text("abc", max_size=8),
    h=st.text("abc", max_size=8),
    costs=st.tuples(*[st.integers(0, 4)] * 3),
)
def test_distances_agree_with_rapidfuzz_and_edits_add_up(t, h, costs):
    insert, delete, substitute = costs
    pairing = np.array([substitute * (a != b) for b in h for a in t], float).reshape(len(h), len(t))
    ours = Costs(pairing, np.full(len(h), float(insert)), delete)
    edits = list(ours.cheapest_edits())[::-1]
    expected = Levenshtein.distance(t, h, weights=costs)
    assert ours.table()[-1, -1] == sum(cost for _, _, cost in edits) == expected
    assert [i for i, _, _ in edits if i is not None] == list(range(len(t)))
    assert [j for _, j, _ in edits if j is not None] == list(range(len(h)))


def test_the_threshold_follows_the_measure():
    distances = np.arange(7) / 10
    entailed = np.array([1, 0, 0, 0, 1, 1, 0], bool)
    assert Threshold.fit(distances, entailed, "accuracy").distance == pytest.approx(0.05)
    assert Threshold.fit(distances, entailed, "f1").distance == pytest.approx(0.55)


@pytest.mark.parametrize(
    ("options", "hypothesis", "distance"),
    [
        ({}, "The dog chased a cat", "0.000"),
        ({}, "An animal chased a cat", "0.000"),
        ({"knowledge": []}, "An animal chased a cat", "0.333"),
        ({"unit": "token"}, "The dogs chased cats", "0.333"),
        ({}, "The cat chased a dog", "0.167"),
        ({"move": 1}, "The cat chased a dog", "0.667"),
        ({}, "The dog chased Peter", "0.500"),
        ({"content_words_only": False}, "The dogs chased my cat", "0.200"),
        ({"delete": 1, "normalise": "length"}, "The dogs chased", "0.200"),
    ],
)
def test_edit_distance_options(trained, options, hypothesis, distance):
    eda = {"type": "edit_distance", "threshold": 0.3} | options
    recognizer = Recognizer.from_config({"eda": eda, "knowledge": "wordnet"})
    pairs = [Pair("The dogs chased a cat", hypothesis)]
    analysed = trained("edit_distance").analyse(pairs)
    (decision,) = recognizer.predict(pairs, analysed=analysed, explain=True)
    assert distance in decision.explanation.summary.split(",")[0]
    assert (decision.label == "entailment") == (float(distance) < 0.3)


@pytest.mark.parametrize("eda", EDAS)
def test_it_learns_and_survives_saving_and_batching(trained, eda, sample_test, tmp_path):
    recognizer = trained(eda)
    metrics = recognizer.evaluate(sample_test)
    assert metrics.accuracy > metrics.majority_baseline + 0.05
    recognizer.save(tmp_path / "model")
    loaded = eop_py.load(tmp_path / "model")
    assert [loaded.predict([pair])[0] for pair in sample_test] == recognizer.predict(sample_test)


@pytest.mark.parametrize("eda", EDAS)
def test_evidence_points_at_the_words(trained, eda):
    hypothesis = "Smith purchased a car in Rome"
    why = trained(eda).decide("Smith bought a car", hypothesis, explain=True).explanation
    marked = [(item, [hypothesis[a:b] for a, b in item.hypothesis]) for item in why.evidence]
    assert any(words == ["Rome"] and item.weight for item, words in marked)
    assert any(
        words == ["purchased"] and item.source == "WordNet synonym" for item, words in marked
    )


@pytest.mark.parametrize("eda", EDAS)
def test_odd_texts_are_decided_and_explained(trained, eda):
    texts = ["?!", "🙂", "of the", "No dog runs.", "dog " * 300]
    pairs = [(text, hypothesis) for text in texts for hypothesis in texts]
    for decision in trained(eda).predict(pairs, explain=True):
        assert sum(decision.probabilities.values()) == pytest.approx(1)
        assert decision.explanation.summary


@pytest.mark.parametrize("eda", EDAS)
@pytest.mark.parametrize("hypothesis", ["?!", "of them"])
def test_a_hypothesis_without_content_words_is_not_entailed_for_free(trained, eda, hypothesis):
    assert trained(eda).decide("A dog runs", hypothesis).label != "entailment"


@pytest.mark.parametrize("eda", EDAS)
def test_a_pair_past_the_limit_is_refused(trained, eda, monkeypatch):
    monkeypatch.setattr("eop_py.toolkit.word_links.MAX_WORD_PAIRS", 3)
    with pytest.raises(EopError, match="limit"):
        trained(eda).decide("Dogs chase cats", "Dogs chase")


@pytest.mark.parametrize("eda", EDAS)
def test_german_without_knowledge(eda):
    things = ["einen Apfel", "ein Buch", "eine Lampe", "einen Tisch", "ein Auto", "eine Tasche"]
    pairs = [
        Pair(f"Die Frau kauft heute {thing}.", hypothesis, label)
        for thing in things
        for hypothesis, label in [
            (f"Die Frau kauft {thing}.", "entailment"),
            (f"Der Lehrer verliert {thing}.", "non_entailment"),
        ]
    ]
    recognizer = Recognizer.from_config({"language": "de", "eda": eda}).fit(pairs)
    text = "Die Kinder spielen heute im Garten."
    decisions = recognizer.predict([(text, "Die Kinder spielen."), (text, "Ein Hund schläft.")])
    assert [decision.label for decision in decisions] == ["entailment", "non_entailment"]


@support.real_data
@pytest.mark.parametrize("eda", EDAS)
def test_the_shipped_configs_learn_rte(eda):
    pairs = eop_py.read_pairs("rte3:dev")
    recognizer = Recognizer.from_config(f"{eda}_rte3.yaml").fit(pairs[::8])
    assert recognizer.evaluate(pairs[1::8]).accuracy > 0.6
