import numpy as np

from eop_plugins.edas.transformer.telling_words import Excerpt, telling_words


def described(text, claim):
    """With a judge that loses its confidence when any word is left out."""

    def probability(pairs):
        return np.array([float(pair == (text, claim)) for pair in pairs])

    sides = (Excerpt(side, [(0, len(side))]) for side in (text, claim))
    return [item.description for item in telling_words(*sides, probability, "en")]


def test_a_lone_article_is_not_marked_and_a_lone_negation_is():
    assert described("Ida sold the boat.", "Ida sold no boat.") == ["“no” in the hypothesis"]


def test_words_that_only_change_places_are_said_to():
    assert described("Ida taught Omar.", "Omar taught Ida.")[0].endswith(", in another order")
    assert "order" not in described("Ida taught Omar.", "Ida taught Omar!")[0]
