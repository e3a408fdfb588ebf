import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
import probes
from eop_py import EopError, Pair, Recognizer


@pytest.fixture(scope="module")
def recognizer(tmp_path_factory):
    return Recognizer.from_config(probes.config(tmp_path_factory.mktemp("diary")))


def test_a_refused_pair_is_named_after_the_decisions_before_it(recognizer):
    stream = recognizer.stream([("a", "b"), ("c", "d"), Pair("REFUSE", "e", id="big"), ("f", "g")])
    assert [next(stream)[1].id, next(stream)[1].id] == ["1", "2"]
    with pytest.raises(EopError, match="Pair big: it is too large"):
        next(stream)


@given(st.lists(st.booleans(), max_size=12))
def test_going_on_gives_each_pair_a_decision_or_a_reason(recognizer, bad):
    pairs = [Pair("REFUSE" if b else "fine", "y" * (n + 1), id=str(n)) for n, b in enumerate(bad)]
    refused = []
    results = list(recognizer.stream(pairs, on_refusal=lambda *args: refused.append(args)))
    good = [pair for pair in pairs if pair.text == "fine"]
    assert results == list(zip(good, recognizer.predict(good), strict=True))
    assert refused == [(pair, "it is too large") for pair in pairs if pair not in good]


def test_analysed_pairs_are_named_too(recognizer):
    pairs = [Pair("a", "b"), Pair("REFUSE", "b")]
    with pytest.raises(EopError, match="Pair 2: "):
        recognizer.predict(pairs, analysed=recognizer.analyse(pairs))


def test_training_names_the_pair(tmp_path):
    pairs = [Pair("a", "b"), Pair("a", "b", "neutral"), Pair("REFUSE", "b", "entailment")]
    with pytest.raises(EopError, match="Pair 3: it is too large"):
        Recognizer.from_config(probes.config(tmp_path, "Learner")).fit(pairs)


def test_a_broken_model_is_not_blamed_on_the_pairs():
    recognizer = Recognizer.from_config({"eda": "toys:Unnormalised"})
    with pytest.raises(EopError, match=r"^The EDA .* sum to 1"):
        list(recognizer.stream([("a", "b"), ("c", "d")], on_refusal=pytest.fail))


def test_trees_past_the_limit_spare_the_rest_of_the_batch(sample_model, sample_test):
    recognizer = eop_py.load(sample_model)
    huge = Pair("dogs run and " * 1000, "cats sit or " * 1000, id="huge")
    refused = {}
    stream = recognizer.stream(
        [*sample_test[:3], huge, *sample_test[3:6]],
        on_refusal=lambda pair, reason: refused.update({pair.id: reason}),
    )
    assert [decision for _, decision in stream] == recognizer.predict(sample_test[:6])
    assert list(refused) == ["huge"]
    assert "limit" in refused["huge"]
