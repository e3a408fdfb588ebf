import numpy as np
import pytest

import eop_py
from eop_py.testing import check_eda

BARE = {"type": "adarte", "classifier": "logistic", "knowledge": []}
INFORMED = BARE | {"knowledge": ["wordnet"]}
NESTED = {
    "type": "cascade",
    "folds": 2,
    "members": [
        BARE,
        {"type": "stack", "folds": 2, "members": [{"type": "vote", "members": [INFORMED]}, BARE]},
    ],
}


def test_nested_ensembles_conform():
    check_eda(NESTED)


def test_a_member_keeps_its_own_knowledge(sample_train):
    inheriting = {"type": "adarte", "classifier": "logistic"}
    config = {"knowledge": "wordnet", "eda": {"type": "vote", "members": [inheriting, BARE]}}
    vote = eop_py.Recognizer.from_config(config).fit(sample_train)
    parts = vote.decide("A poodle is barking", "A dog is barking", explain=True).explanation.parts
    sources = [{item.source for item in part.evidence} for part in parts]
    assert sources == [{None, "WordNet hypernym"}, {None}]


def test_a_saved_cascade_with_the_wrong_thresholds_is_refused(sample_train, tmp_path):
    config = {"eda": {"type": "cascade", "folds": 2, "members": [BARE, BARE]}}
    cascade = eop_py.Recognizer.from_config(config).fit(sample_train).eda
    cascade.save_with_labels(tmp_path / "eda")
    np.savez(tmp_path / "eda" / "cascade.npz", thresholds=[0.5, 0.5])
    with pytest.raises(ValueError, match="thresholds"):
        cascade.load_with_labels(tmp_path / "eda")


@pytest.mark.parametrize("options", [{"type": "cascade", "thresholds": [0]}, {"type": "vote"}])
def test_an_ensemble_points_to_the_words_that_its_deciding_member_does(options):
    ensemble = eop_py.Recognizer.from_config(
        {"eda": options | {"members": ["qualifiers", "quantities"]}}
    )
    why = ensemble.decide("Ida has two cats.", "Ida has six cats.", explain=True).explanation
    (pointing,) = [item for item in why.evidence if item.text]
    assert why.text[slice(*pointing.text[0])] == "two"
    assert why.parts[1].evidence == (pointing,)
