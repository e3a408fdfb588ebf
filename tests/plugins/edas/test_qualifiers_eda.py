import numpy as np
import pytest

import eop_py
from eop_py import EopError, Label
from eop_py.testing import check_eda

CREDULOUS = "plugins.edas.test_qualifiers_eda:Credulous"
TEXT = "The sauna is free for residents."


class Credulous(eop_py.EDA):
    """It takes all for entailed, except that it just sees the contradiction in "everyone"."""

    def predict(self, pairs):
        doubtful = ["everyone" in pair.hypothesis for pair in pairs]
        return np.array([[0.35, 0.45, 0.2] if each else [0.96, 0.01, 0.03] for each in doubtful])


@pytest.fixture(scope="module")
def cascade():
    members = [{"type": "qualifiers", "referee": CREDULOUS}, CREDULOUS]
    eda = {"type": "cascade", "thresholds": [0], "members": members}
    return eop_py.Recognizer.from_config({"eda": eda})


@pytest.mark.parametrize("eda", ["qualifiers", {"type": "qualifiers", "referee": "natural_logic"}])
def test_it_conforms(eda):
    check_eda(eda, knowledge=["wordnet"])


def test_alone_it_says_neutral_and_marks_the_words_or_abstains():
    recognizer = eop_py.Recognizer.from_config({"eda": "qualifiers"})
    decision = recognizer.decide(TEXT, "The sauna is free.", explain=True)
    assert (decision.label, decision.abstained) == (Label.NEUTRAL, False)
    ((start, end),) = decision.explanation.evidence[0].text
    assert TEXT[start:end] == "for residents"
    assert recognizer.decide(TEXT, "Residents use the sauna for free.").abstained
    assert recognizer.decide(
        "La sauna es gratis for los residentes.", "La sauna es gratis."
    ).abstained


def test_it_vetoes_an_entailment_and_passes_on_the_rest(cascade):
    assert cascade.decide(TEXT, "The sauna is free.").label is Label.NEUTRAL
    assert cascade.decide(TEXT, "There is a sauna.").label is Label.ENTAILMENT


def test_it_does_not_hide_a_contradiction(cascade):
    decision = cascade.decide(TEXT, "The sauna is free for everyone.", explain=True)
    assert decision.label is Label.CONTRADICTION
    assert "for residents" in decision.explanation.parts[0].summary


def test_it_is_less_sure_in_a_long_sentence(cascade):
    opening = "After a long and bitter quarrel between the two oldest families of the little town "
    long = opening + "over the land beside the river, the farm might sell its herd."
    texts = "The farm might sell its herd.", long
    sure, unsure = (cascade.decide(text, "The farm will sell its herd.") for text in texts)
    assert sure.label is unsure.label is Label.NEUTRAL
    assert sure.confidence > unsure.confidence


def test_a_referee_that_needs_training_is_refused():
    with pytest.raises(EopError, match="'overlap' needs training"):
        eop_py.Recognizer.from_config({"eda": {"type": "qualifiers", "referee": "overlap"}})


def test_it_names_the_sentence_that_drops_the_qualifier(cascade):
    decision = cascade.decide(TEXT, "There is a sauna. The sauna is free.", explain=True)
    assert "“The sauna is free”" in decision.explanation.summary
