import copy
import gc
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

import eop_py
import probes
from eop_py import EopError, Pair, Recognizer
from toys import COVERAGE


def test_decisions_keep_order_and_ids_and_pick_the_most_probable_label():
    pairs = [("a b c", "a b d"), Pair("a b", "a c d", id="007"), ("a b", "a c")]
    decisions = Recognizer.from_config(COVERAGE).predict(pairs)
    assert [decision.id for decision in decisions] == ["1", "007", "3"]
    assert [d.label for d in decisions] == ["entailment", "non_entailment", "non_entailment"]
    assert decisions[0].probabilities["entailment"] == pytest.approx(2 / 3)


def test_an_eda_may_abstain_and_a_config_may_demand_confidence():
    recognizer = Recognizer.from_config(COVERAGE | {"abstain_below": 0.7})
    silent, unsure, sure = recognizer.predict([("a", "b"), ("a b", "a b c"), ("a b", "a")])
    assert (silent.abstained, silent.label, silent.confidence) == (True, "non_entailment", 0.5)
    assert (unsure.abstained, unsure.label) == (True, "entailment")
    assert not sure.abstained


def test_a_text_entails_itself_whatever_the_eda():
    recognizer = Recognizer.from_config({"eda": "toys:Unnormalised"})
    decision = recognizer.decide("No caf\u00e9  is open.", " No cafe\u0301 is\nopen.", explain=True)
    assert (decision.label, decision.confidence) == ("entailment", 1)
    assert "entails itself" in decision.explanation.summary


def test_bad_probabilities_from_a_plugin_are_an_error():
    with pytest.raises(EopError, match="sum to 1"):
        Recognizer.from_config({"eda": "toys:Unnormalised"}).decide("a", "b")


def test_unmet_needs_are_found_before_any_work():
    with pytest.raises(EopError, match=r"'adarte' needs dependencies.*'toys:Splitter'"):
        Recognizer.from_config({"eda": "adarte", "pipeline": "toys:Splitter"})


def test_an_untrained_eda_says_so():
    with pytest.raises(EopError, match="needs training"):
        Recognizer.from_config("adarte_sample.yaml").decide("a", "b")


def test_training_needs_two_labels():
    pairs = [Pair("a", "b", "neutral"), Pair("a", "c", "neutral"), Pair("a", "d")]
    with pytest.raises(EopError, match=r"at least two labels.*2 neutral"):
        Recognizer.from_config("adarte_sample.yaml").fit(pairs)


def test_pairs_without_gold_are_counted_and_mixed_labels_train_two_way(caplog):
    labels = ["entailment", "neutral", "non_entailment", "contradiction", None]
    recognizer = Recognizer.from_config({"eda": "toys:Forgetful"})
    recognizer.fit(Pair("a", "b", label) for label in labels)
    assert recognizer.decide("a", "b").probabilities == {"entailment": 0.25, "non_entailment": 0.75}
    assert "no gold label" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \t\n\x00\u200b", "empty"),
        (None, "must be a string"),
        ("\ud83d", "not valid Unicode"),
        ("x" * 200_001, "limit is 200,000"),
    ],
    ids=range(5),
)
def test_what_is_no_text_is_refused(text, message):
    with pytest.raises(EopError, match=f"hypothesis.*{message}"):
        Recognizer.from_config(COVERAGE).decide("a", text)


def test_invisible_differences_change_nothing(sample_model):
    recognizer = eop_py.load(sample_model)
    clean = recognizer.decide("A dog is not running.", "A dog is running.")
    assert (
        recognizer.decide("\ufeffA  dog\u00a0is\tnot\x00run\u00adning. ", "A dog is running.\r\n")
        == clean
    )


def test_streaming_reads_only_as_far_as_it_must():
    endless = ((f"a {number}", "a") for number in count())
    decided = islice(Recognizer.from_config(COVERAGE, jobs=1).stream(endless), 3)
    assert [pair.text for pair, _ in decided] == ["a 0", "a 1", "a 2"]


def test_eight_threads_share_one_recognizer(sample_model, sample_test):
    recognizer = eop_py.load(sample_model)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda pair: recognizer.predict([pair])[0], sample_test))
    assert together == recognizer.predict(sample_test)


@pytest.mark.parametrize("empty", ["...", "?!", "🙂", " - "])
@pytest.mark.parametrize(
    ("eda", "label"), [("toys:Subset", "non_entailment"), ("toys:Doubtful", "neutral")]
)
def test_a_side_without_words_is_never_an_entailment(eda, label, empty):
    pairs = [("It rains.", empty), (empty, "It rains."), (empty, empty), ("7 days", "7")]
    *wordless, number = Recognizer.from_config({"eda": eda}).predict(pairs, explain=True)
    for decision in wordless:
        assert (decision.label, decision.abstained) == (label, True)
        assert decision.probabilities["entailment"] == 0
        assert sum(decision.probabilities.values()) == 1
        assert "no word" in decision.explanation.summary
    assert number.probabilities["entailment"] > 0.4
    assert not number.abstained


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_decides_alike_and_outlives_the_originals_files(tmp_path, copied):
    (tmp_path / "bias").write_text("5")
    config = probes.config(tmp_path, bias=tmp_path / "bias") | {"data": {"test": "sample:test"}}
    original = Recognizer.from_config(config, jobs=3)
    expected = original.decide("a", "bb")
    twin = copied(copied(original))
    (tmp_path / "bias").unlink()
    gc.collect()
    assert twin.decide("a", "bb") == expected
    assert (twin.workers.jobs, twin.config.data) == (3, original.config.data)
    folder = twin.config.eda.options.bias.parent
    del twin
    gc.collect()
    assert not folder.exists()


def test_a_pickle_keeps_what_was_learnt_or_is_refused(sample_model, sample_train, sample_test):
    trained = eop_py.load(sample_model)
    assert pickle.loads(pickle.dumps(trained)).predict(sample_test) == trained.predict(sample_test)
    untrained = pickle.loads(pickle.dumps(Recognizer.from_config({"eda": "toys:Forgetful"})))
    assert not untrained.trained
    with pytest.raises(EopError, match="would lose what Forgetful has learnt"):
        pickle.dumps(untrained.fit(sample_train))
