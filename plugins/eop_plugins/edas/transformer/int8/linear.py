"""A linear layer whose weights and inputs are rounded to 8 bits.

A few of DeBERTa's channels are a hundred times larger than the rest, which plain rounding would
then lose. So inputs and weights are both rotated first, as in QuaRot (Ashkboos et al. 2024). That
leaves their product unchanged, and spreads each large channel over many. Each token and each output
has its own scale, and the sums are exact, so a token's result does not depend on its batch.
"""

import numpy as np

from eop_plugins.edas.transformer.int8.instructions import (
    BYTE_COLUMNS,
    BYTE_ROWS,
    HAS_VNNI,
    ROTATED,
    Array,
    aligned,
    compiled,
    multiply_tile,
    rotate,
)

_LARGEST = np.float32(127)
_ZERO = 128
"""The instructions take unsigned inputs, so this byte stands for zero."""


class Linear:
    def __init__(self, weights: Array, bias: Array) -> None:
        outputs, inputs = weights.shape
        self._panels = aligned((outputs // BYTE_COLUMNS, inputs // 4, BYTE_COLUMNS), np.int32)
        self._scales = np.empty(outputs, np.float32)
        self._offsets = np.empty(outputs, np.int32)
        self._bias = bias
        row, rounded = aligned((inputs,), np.float32), np.empty(inputs, np.int8)
        _pack(
            weights, row, rounded, rounded.view(np.int32), self._panels, self._scales, self._offsets
        )

    def __call__(self, states: Array, out: Array) -> Array:
        """Fills a row of `out` for each row of `states`, and returns those rows."""
        count, inputs = states.shape
        rounded = aligned((count + BYTE_ROWS, inputs), np.uint8)
        scales = np.empty(count, np.float32)
        _round_rows(states, aligned((inputs,), np.float32), rounded, scales)
        tile = aligned((BYTE_ROWS, BYTE_COLUMNS), np.int32)
        weights = (self._panels, self._scales, self._offsets, self._bias)
        _multiply(rounded.view(np.int32), scales, *weights, tile, out)
        return out[:count]


@compiled
def _rotate_row(source: Array, target: Array) -> np.float32:
    """Returns the largest magnitude in the rotated row."""
    for start in range(0, len(source), ROTATED):
        rotate(source[start:], target[start:])
    # Positive floats sort as their bits do, and a maximum over integers vectorises.
    largest = np.int32(1 << 23)
    for at in range(len(target)):
        largest = max(largest, np.int32(np.float32(target[at]).view(np.int32) & 0x7FFFFFFF))
    return np.int32(largest).view(np.float32)


@compiled
def _round_rows(states: Array, row: Array, rounded: Array, scales: Array) -> None:
    for token in range(len(states)):
        largest = _rotate_row(states[token], row)
        scales[token] = largest / _LARGEST
        factor = _LARGEST / largest
        for at in range(len(row)):
            rounded[token, at] = np.int32(row[at] * factor + np.float32(_ZERO + 0.5))


@compiled
def _pack(
    weights: Array,
    row: Array,
    rounded: Array,
    fours: Array,
    panels: Array,
    scales: Array,
    offsets: Array,
) -> None:
    """Quantise the weights, in the layout that `_multiply` reads. `fours` views `rounded`."""
    for output in range(len(weights)):
        largest = _rotate_row(weights[output], row)
        if not HAS_VNNI:
            # AVX2 adds each two neighbouring products in 16 bits, which must not overflow.
            for at in range(len(row) // 2):
                largest = max(largest, abs(row[2 * at] + row[2 * at + 1]))
        factor = _LARGEST / largest
        total = 0
        for at in range(len(row)):
            level = np.int32(np.rint(row[at] * factor))
            rounded[at] = level
            total += int(level)
        scales[output] = largest / _LARGEST / ROTATED
        offsets[output] = _ZERO * total
        column = panels[output // BYTE_COLUMNS, :, output % BYTE_COLUMNS]
        for at in range(len(fours)):
            column[at] = fours[at]


@compiled
def _multiply(
    rounded: Array,
    token_scales: Array,
    panels: Array,
    scales: Array,
    offsets: Array,
    biases: Array,
    tile: Array,
    out: Array,
) -> None:
    count = len(token_scales)
    for panel in range(len(panels)):
        start = panel * BYTE_COLUMNS
        scale, offset, bias = scales[start:], offsets[start:], biases[start:]
        for first in range(0, count, BYTE_ROWS):
            multiply_tile(rounded[first:], panels[panel], tile)
            for row in range(min(BYTE_ROWS, count - first)):
                target, token_scale = out[first + row, start:], token_scales[first + row]
                for at in range(tile.shape[1]):
                    total = np.float32(np.int32(tile[row, at] - offset[at]))
                    target[at] = total * token_scale * scale[at] + bias[at]
