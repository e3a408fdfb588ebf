from typing import ClassVar

import numpy as np

import eop_py

COINS = "plugins.edas.natural_logic.toy_referee:Coins"
DRINKS = "plugins.edas.natural_logic.toy_referee:Drinks"


class Coins(eop_py.EDA):
    """A referee that knows one thing, and half knows another."""

    asked: ClassVar[list[tuple[str, str]]] = []

    def predict(self, pairs):
        Coins.asked += [(pair.text, pair.hypothesis) for pair in pairs]
        entails = [
            ("coins" in pair.hypothesis)
            * (("quarters" in pair.text) + 0.6 * ("tuppence" in pair.text))
            for pair in pairs
        ]
        return np.array([[probability, 0, 1 - probability] for probability in entails])


class Drinks(eop_py.EDA):
    """A referee that takes any drink for any other, unless it is asked about kinds."""

    def predict(self, pairs):
        denied = ("This is some kind of tea.", "This is chai.")
        return np.array(
            [[0, 0, 1] if (p.text, p.hypothesis) == denied else [1, 0, 0] for p in pairs]
        )
