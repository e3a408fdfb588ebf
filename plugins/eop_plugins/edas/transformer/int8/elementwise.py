"""The steps between matrix products, each in one pass and in place."""

import numpy as np

from eop_plugins.edas.transformer.int8.instructions import Array, compiled

_ONE, _HALF = np.float32(1), np.float32(0.5)
# Abramowitz and Stegun's formula 7.1.28 for erf(x / sqrt 2), highest power first.
_ERF = (0.0000430638, 0.0002765672, 0.0001520143, 0.0092705272, 0.0422820123, 0.0705230784, 1)
_NORMAL_TAIL = tuple(np.float32(term / 2 ** ((6 - at) / 2)) for at, term in enumerate(_ERF))
# The Taylor series of exp(x / 16).
_EXP = tuple(np.float32(1 / np.prod(16.0 * np.arange(1, power + 1))) for power in range(6, -1, -1))


@compiled
def add_and_normalise(
    states: Array, added: Array, weight: Array, bias: Array, epsilon: float
) -> None:
    width = states.shape[1]
    for token in range(len(states)):
        row = states[token]
        total = squares = np.float32(0)
        for at in range(width):
            row[at] += added[token, at]
            total += row[at]
        mean = total / np.float32(width)
        for at in range(width):
            squares += (row[at] - mean) * (row[at] - mean)
        factor = np.float32(1 / np.sqrt(squares / width + epsilon))
        for at in range(width):
            row[at] = (row[at] - mean) * factor * weight[at] + bias[at]


@compiled
def gelu(values: Array) -> None:
    for at in range(len(values)):
        value = values[at]
        size = min(abs(value), np.float32(8))
        tail = _HALF * _inverse_16th_power(_NORMAL_TAIL, size)
        values[at] = max(value, np.float32(0)) - size * tail


@compiled
def exponentiate(scores: Array, scale: np.float32) -> np.float32:
    """Replace `scores` with the numerators of softmax(`scale * scores`), and return their sum."""
    # The maximum is found on integers, which vectorises. Flipping all but the sign bit of a
    # negative float makes the integers sort as the floats do.
    top = np.int32(-(2**31))
    for at in range(len(scores)):
        bits = np.float32(scores[at]).view(np.int32)
        top = max(top, np.int32(bits ^ ((bits >> 31) & 0x7FFFFFFF)))
    largest = np.int32(top ^ ((top >> 31) & 0x7FFFFFFF)).view(np.float32)
    total = np.float32(0)
    for at in range(len(scores)):
        scores[at] = _inverse_16th_power(_EXP, min((largest - scores[at]) * scale, np.float32(40)))
        total += scores[at]
    return total


@compiled
def _inverse_16th_power(terms: tuple[np.float32, ...], x: np.float32) -> np.float32:
    """Return p(x) to the power -16, for a polynomial p. Unlike erf and exp, this vectorises."""
    a, b, c, d, e, f, g = terms
    value = (((((a * x + b) * x + c) * x + d) * x + e) * x + f) * x + g
    value *= value
    value *= value
    value *= value
    return _ONE / (value * value)
