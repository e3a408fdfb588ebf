"""The 8-bit forward pass stays near float32, keeps its labels, and ignores the batch."""

import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from safetensors.torch import load_file, save_file

import eop_py
from eop_plugins.edas.transformer import network
from eop_py import EopError
from eop_py.toolkit.neural.hardware import Hardware

pytestmark = pytest.mark.skipif(
    not Hardware.choose("cpu", "auto", 1).int8, reason="needs AVX2 and no AMX"
)
WORDS = ["A", "man", "dog", "is", "not", "playing", "running", "in", "the", "park", "guitar"]
_choose = random.Random(0).choices
# Every length that ends a tile differently, and some that reach the shared far positions.
PAIRS = [(" ".join(_choose(WORDS, k=n)), "A dog") for n in [*range(1, 70), 123, 124, 250, 500]]


@pytest.fixture(scope="module")
def wide(tiny):
    sizes = {"hidden_size": 128, "pooler_hidden_size": 128, "intermediate_size": 256}
    return tiny(**sizes, max_position_embeddings=512, initializer_range=0.08)


def described(folder, precision="auto"):
    eda = {"type": "transformer", "checkpoint": str(folder), "window": 512, "device": "cpu"}
    return {"eda": eda | {"precision": precision}}


def table(folder, precision="auto", pairs=PAIRS, jobs=None):
    decisions = eop_py.Recognizer.from_config(described(folder, precision), jobs=jobs).predict(
        pairs
    )
    return np.array([list(decision.probabilities.values()) for decision in decisions])


def changed(folder, change):
    weights = {name: w.clone() for name, w in load_file(folder / "model.safetensors").items()}
    change(weights)
    save_file(weights, folder / "model.safetensors")
    return folder


def test_it_stays_near_float32(wide):
    exact = table(wide, "float32")
    assert exact.std(axis=0).max() > 0.02
    assert 1e-4 < abs(table(wide) - exact).max() < 0.01


def test_it_does_so_with_avx2_alone(wide):
    script = f"""
import json, eop_py
decisions = eop_py.Recognizer.from_config({described(wide)!r}).predict({PAIRS!r})
print(json.dumps([list(decision.probabilities.values()) for decision in decisions]))
"""
    limited = os.environ | {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma"}
    found = json.loads(subprocess.check_output([sys.executable, "-c", script], env=limited))
    assert 1e-4 < abs(found - table(wide, "float32")).max() < 0.02


def test_a_second_reading_equals_float32(wide, monkeypatch):
    monkeypatch.setattr(network, "_CLOSE_LOG_ODDS", 100)
    np.testing.assert_allclose(table(wide), table(wide, "float32"), atol=1e-5)


def test_close_calls_get_the_label_of_float32(wide, altered):
    def level(weights):
        """The outputs now differ by very little."""
        weights["classifier.weight"] *= 0.01
        weights["classifier.bias"][:] = 0

    folder = changed(altered(wide), level)
    np.testing.assert_allclose(table(folder), table(folder, "float32"), atol=1e-6)


def test_the_batch_and_the_threads_change_nothing(wide):
    alone = [table(wide, pairs=[pair], jobs=1)[0] for pair in PAIRS[::6]]
    np.testing.assert_allclose(alone, table(wide, jobs=2)[::6], atol=1e-6)


def test_a_very_large_channel_does_not_drown_the_others():
    from eop_plugins.edas.transformer.int8.linear import Linear

    normal = np.random.default_rng(0).standard_normal
    states, weights = normal((7, 256), np.float32), normal((64, 256), np.float32)
    states[:, 5], weights[:, 5], states[6] = 100, 0, 0
    found = Linear(weights, np.ones(64, np.float32))(states, np.empty((7, 64), np.float32))
    expected = states @ weights.T + 1
    # Without the rotation the error is 0.22.
    assert np.linalg.norm(found - expected) / np.linalg.norm(expected) < 0.1
    assert (found[6] == 1).all()


@pytest.mark.parametrize(
    "name", ["attention.self.key_proj.weight", "intermediate.dense.weight", "output.dense.bias"]
)
@pytest.mark.parametrize("damage", ["nan", "short"])
def test_damaged_weights_are_refused(name, damage, wide, altered):
    def spoil(weights, name=f"deberta.encoder.layer.0.{name}"):
        if damage == "nan":
            weights[name].view(-1)[3] = np.nan
        else:
            weights[name] = weights[name][:-64]

    with pytest.raises(EopError, match="checkpoint"):
        table(changed(altered(wide), spoil), pairs=PAIRS[:2])
