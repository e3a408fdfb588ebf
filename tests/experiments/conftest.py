import json
import random
from pathlib import Path

import pytest

import eop_py
from experiments import cues


@pytest.fixture
def write_pairs():
    def write(name, count, seed=0, noise=0.15, two_way=False):
        chance = random.Random(seed)
        with Path(name).open("w") as file:
            for row in range(count):
                label = list(cues.CUES)[row % 3]
                cue = cues.CUES[
                    chance.choice(list(cues.CUES)) if chance.random() < noise else label
                ]
                gold = eop_py.Label(label).two_way if two_way else label
                pair = {"text": f"Story {seed}-{row}", "hypothesis": f"{cue} so", "label": gold}
                print(json.dumps(pair | {"topic": f"topic {row // 10}"}), file=file)

    return write


@pytest.fixture
def log(eop, write_pairs, monkeypatch):
    """Puts cues.yaml, train.jsonl and test.jsonl in the working folder."""
    monkeypatch.setattr(cues, "log", cues.Log())
    write_pairs("train.jsonl", 90)
    write_pairs("test.jsonl", 60, seed=1)
    config = {
        "eda": {"type": "experiments.cues:Cues"},
        "data": {"train": "train.jsonl", "test": "test.jsonl"},
    }
    Path("cues.yaml").write_text(json.dumps(config))
    return cues.log
