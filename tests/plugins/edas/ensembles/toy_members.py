"""Members whose answers a test can dictate, and ways to make pairs for them."""

import json
from typing import ClassVar

import numpy as np

import eop_py
from eop_py import Pair, Recognizer


class ScriptedOptions(eop_py.Options):
    column: str
    two_way: bool = False


class Scripted(eop_py.EDA):
    """Answers with the probabilities in a column of the pair, or abstains if there are none."""

    options: ScriptedOptions
    asked: ClassVar[list[tuple[str, str]]] = []

    def prepare(self):
        self.labels = eop_py.TWO_WAY if self.options.two_way else eop_py.THREE_WAY

    def predict(self, pairs):
        Scripted.asked += [(self.options.column, pair.text) for pair in pairs]
        silence = [np.nan] * len(self.labels)
        return np.array([pair.extra.get(self.options.column, silence) for pair in pairs])

    def explain(self, pair):
        return eop_py.Explanation(f"Read from {self.options.column}.")


class Memoriser(eop_py.EDA):
    """Perfect on the texts that it was trained on, and sure of the first label elsewhere."""

    def fit(self, pairs, targets):
        self.known = {pair.text: int(target) for pair, target in zip(pairs, targets, strict=True)}

    def predict(self, pairs):
        return np.eye(len(self.labels))[[self.known.get(pair.text, 0) for pair in pairs]]

    def save(self, folder):
        (folder / "known.json").write_text(json.dumps(self.known))

    def load(self, folder):
        self.known = json.loads((folder / "known.json").read_text())

    def check_training_size(self, count):
        if count > 1000:
            raise eop_py.EopError("too much to remember")


MEMORISER = f"{__name__}:Memoriser"


def scripted(column, **options):
    return {"type": f"{__name__}:Scripted", "column": column, **options}


def ensemble(kind, *members, **options):
    eda = {"type": kind, "members": list(members), **options}
    return Recognizer.from_config({"eda": eda}, jobs=1)


def pair(text="t", label=None, **columns):
    return Pair(text, "h", label, extra=columns)


def shares(decision):
    return list(decision.probabilities.values())


def leaning(label, confidence):
    return [confidence if other == label else (1 - confidence) / 2 for other in eop_py.THREE_WAY]


def judged(count, seed):
    """`good` is right nine times in ten, `noise` by chance, and `honest` as often as it claims."""
    draw = np.random.default_rng(seed)

    def guess(label, accuracy):
        return eop_py.THREE_WAY[draw.choice(3, p=leaning(label, accuracy))]

    pairs = []
    for number in range(count):
        label, confidence = eop_py.THREE_WAY[number % 3], draw.uniform(0.4, 1)
        columns = {
            "good": leaning(guess(label, 0.9), 0.6),
            "noise": leaning(guess(label, 1 / 3), 0.99),
            "honest": leaning(guess(label, confidence), confidence),
        }
        pairs.append(pair(f"text {seed} {number}", label, **columns))
    return pairs
