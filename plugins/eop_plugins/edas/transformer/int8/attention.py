"""Disentangled attention in float32, over inputs that are concatenated without padding."""

import numpy as np

from eop_plugins.edas.transformer.int8.elementwise import exponentiate
from eop_plugins.edas.transformer.int8.instructions import (
    FLOAT_COLUMNS,
    FLOAT_ROWS,
    Array,
    aligned,
    compiled,
    multiply_tile,
)

HEAD = 64
"""The width of a head, in every size of DeBERTa-v3."""
MARGIN = 48
"""Tiles overhang the end of an input, so arrays need this many spare rows or columns."""
_SCALE = np.float32((3 * HEAD) ** -0.5)


def attend(projected: Array, bounds: Array, positions: Array, out: Array) -> None:
    """Compute one layer's attention into `out`.

    `projected` has each token's query, key and value. Input n is `bounds[n] : bounds[n + 1]`.
    `positions` has the position queries and keys, with a row for each channel. Its middle column is
    for distance 0, and the column n further on is for distance n.
    """
    # Each row is an odd number of cache lines, so that a column spreads over the cache's sets.
    room = (int(np.diff(bounds).max()) + MARGIN) // 32 * 32 + 16
    shapes = ((HEAD, room), (room, HEAD), (room, room), (FLOAT_ROWS, room), (FLOAT_ROWS, HEAD))
    scratch = tuple(aligned(shape, np.float32) for shape in shapes)
    _attend(projected, bounds, positions, scratch, np.empty(FLOAT_ROWS, np.float32), out)


@compiled
def _multiply(left: Array, right: Array, columns: int, out: Array) -> None:
    """Compute one row of tiles of `left @ right`, enough to cover `columns` columns."""
    for start in range(0, columns, FLOAT_COLUMNS):
        multiply_tile(left, right[:, start:], out[:, start:])


@compiled
def _attend(
    projected: Array,
    bounds: Array,
    positions: Array,
    scratch: tuple[Array, ...],
    totals: Array,
    out: Array,
) -> None:
    keys, values, from_keys, scores, mixed = scratch
    width = out.shape[1]
    middle = positions.shape[2] // 2
    for head in range(0, width, HEAD):
        position_queries = positions[0, head : head + HEAD]
        position_keys = positions[1, head : head + HEAD]
        for number in range(len(bounds) - 1):
            tokens, length = projected[bounds[number] :], bounds[number + 1] - bounds[number]
            for token in range(length):
                key, value = tokens[token, width + head :], tokens[token, 2 * width + head :]
                for at in range(HEAD):
                    keys[at, token] = key[at]
                for at in range(values.shape[1]):
                    values[token, at] = value[at]

            # A tile's rows share one run of distances, which each row reads from its own offset.
            reach, last = length + FLOAT_ROWS - 1, FLOAT_ROWS - 1
            for first in range(0, length, FLOAT_ROWS):
                near = position_queries[:, middle - first - last :]
                _multiply(tokens[first:, width + head :], near, reach, scores)
                for query in range(length):
                    target = from_keys[query, first:]
                    for row in range(FLOAT_ROWS):
                        target[row] = scores[row, np.uint64(query + last - row)]

            padded = (length + 15) // 16 * 16
            for first in range(0, length, FLOAT_ROWS):
                queries = tokens[first:, head:]
                rows = min(FLOAT_ROWS, length - first)
                _multiply(queries, position_keys[:, middle - first - last :], reach, scores)
                for row in range(rows):
                    _add(from_keys[first + row, :padded], scores[row, last - row :])
                _multiply(queries, keys, length, scores)
                for row in range(rows):
                    weights = scores[row, :padded]
                    _add(weights, from_keys[first + row])
                    weights[length:] = -1e30
                    totals[row] = exponentiate(weights, _SCALE)
                _multiply(scores, values[:length], HEAD, mixed)
                for row in range(rows):
                    target = out[bounds[number] + first + row, head:]
                    factor = np.float32(1) / totals[row]
                    for at in range(mixed.shape[1]):
                        target[at] = mixed[row, at] * factor


@compiled
def _add(target: Array, added: Array) -> None:
    for at in range(len(target)):
        target[at] += added[at]
