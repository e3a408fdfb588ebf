"""A linear layer in float32. Unlike with BLAS, a token's result does not depend on its batch."""

import numpy as np

from eop_plugins.edas.transformer.int8.instructions import (
    FLOAT_COLUMNS,
    FLOAT_ROWS,
    Array,
    aligned,
    compiled,
    multiply_tile,
)


class FloatLinear:
    def __init__(self, weights: Array, bias: Array) -> None:
        self._weights = weights
        self._bias = bias

    def __call__(self, states: Array, out: Array) -> Array:
        """Fills a row of `out` for each row of `states`, and returns those rows."""
        columns = aligned((states.shape[1], FLOAT_COLUMNS), np.float32)
        tile = aligned((FLOAT_ROWS, FLOAT_COLUMNS), np.float32)
        _multiply(states, self._weights, self._bias, columns, tile, out)
        return out[: len(states)]


@compiled
def _multiply(
    states: Array, weights: Array, bias: Array, columns: Array, tile: Array, out: Array
) -> None:
    """Transpose the tokens a tile at a time, so that the weights need no copying."""
    for start in range(0, len(states), FLOAT_COLUMNS):
        tokens, targets = states[start : start + FLOAT_COLUMNS], out[start:]
        for channel in range(len(columns)):
            for token in range(len(tokens)):
                columns[channel, token] = tokens[token, channel]
        for first in range(0, len(weights), FLOAT_ROWS):
            multiply_tile(weights[first:], columns, tile)
            for token in range(len(tokens)):
                for row in range(FLOAT_ROWS):
                    targets[token, first + row] = tile[row, token] + bias[first + row]
