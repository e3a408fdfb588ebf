from typing import ClassVar

import numpy as np

import eop_py

COINS = "plugins.edas.natural_logic.toy_referee:Coins"


class Coins(eop_py.EDA):
    """A referee that knows one thing."""

    asked: ClassVar[list[tuple[str, str]]] = []

    def predict(self, pairs):
        Coins.asked += [(pair.text, pair.hypothesis) for pair in pairs]
        known = ["quarters" in pair.text and "coins" in pair.hypothesis for pair in pairs]
        return np.array([[1, 0, 0] if entails else [0, 0, 1] for entails in known], dtype=float)
