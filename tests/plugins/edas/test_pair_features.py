"""Dropped qualifiers and quantities as features of the trained EDAs."""

import pytest

import eop_py
from eop_py import Pair

BOTH = ["qualifiers", "quantities"]
WITH = {
    "overlap": {"measures": BOTH},
    "adarte": {"features": dict.fromkeys(BOTH, 1), "classifier": "logistic"},
}


def pairs(place, hours):
    free, took = f"The {place} is free", f"The {place} visit took"
    return [
        Pair(f"{free} for members.", f"{free}.", label="neutral"),
        Pair(f"{free} for everyone.", f"{free}.", label="entailment"),
        Pair(f"{took} {hours} hours.", f"{took} {hours * 60} minutes.", label="entailment"),
        Pair(f"{took} {hours} hours.", f"{took} {hours * 10} minutes.", label="contradiction"),
    ]


@pytest.mark.parametrize("eda", WITH)
def test_they_are_learnt_saved_and_explained(eda, tmp_path):
    recognizer = eop_py.Recognizer.from_config({"eda": {"type": eda, **WITH[eda]}})
    places = ["pool", "sauna", "museum", "garden", "zoo", "library"]
    recognizer.fit([pair for hours, place in enumerate(places, 2) for pair in pairs(place, hours)])
    recognizer.save(tmp_path / "model")
    loaded, unseen = eop_py.load(tmp_path / "model"), pairs("gallery", 9)
    assert [each.label for each in loaded.predict(unseen)] == [pair.label for pair in unseen]
    explanation = loaded.decide(unseen[0].text, unseen[0].hypothesis, explain=True).explanation
    assert explanation.evidence[0].description.startswith("dropped")
    assert explanation.evidence[0].weight > 0


@pytest.mark.parametrize("eda", WITH)
def test_they_are_off_by_default(eda):
    recognizer = eop_py.Recognizer.from_config({"eda": eda})
    for features in recognizer.eda.features_of(recognizer.analyse(pairs("pool", 2))):
        assert not any(name.startswith(("dropped", "amount")) for name in features)
