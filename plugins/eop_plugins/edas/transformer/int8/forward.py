"""DeBERTa-v3's layers, which turn a batch of inputs into each first token's final state."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from eop_plugins.edas.transformer import deberta
from eop_plugins.edas.transformer.int8.attention import HEAD, MARGIN, attend
from eop_plugins.edas.transformer.int8.elementwise import add_and_normalise, gelu
from eop_plugins.edas.transformer.int8.float_linear import FloatLinear
from eop_plugins.edas.transformer.int8.instructions import ROTATED, Array, aligned
from eop_plugins.edas.transformer.int8.linear import Linear
from eop_py.toolkit.neural.checkpoint import Weights


def covers(config: Mapping[str, Any]) -> bool:
    """Whether this code supports the shapes of a checkpoint that `deberta.covers` accepts."""
    width, inner = config["hidden_size"], config["intermediate_size"]
    return bool(
        width == HEAD * config["num_attention_heads"] and width % ROTATED == inner % ROTATED == 0
    )


class Int8Deberta:
    """A thread-safe model. Each call passes `prepare`'s result for its longest input."""

    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self._config = config
        self._weights = weights
        self._width, self._inner = config["hidden_size"], config["intermediate_size"]
        self._embedding_norm = _Norm(config, weights, "deberta.embeddings.LayerNorm")
        self._names = deberta.layer_names(config)
        self._layers = [_Layer(config, weights, name, Linear) for name in self._names]
        self._positions = np.empty((0, 2, self._width, 0), np.float32)

    def prepare(self, longest: int) -> Array:
        """Return each layer's projected positions, for inputs of up to `longest` tokens."""
        positions, width = self._positions, self._width
        reach = (longest + 63) // 64 * 64 + MARGIN
        if positions.shape[-1] < 2 * reach:
            positions = aligned((len(self._layers), 2, width, 2 * reach), np.float32)
            projected = np.empty((2 * reach, width), np.float32)
            vectors = deberta.position_vectors(self._config, self._weights)
            tables = vectors[deberta.position_rows(self._config, reach)]
            for part, (name, table) in enumerate(zip(("query", "key"), tables, strict=True)):
                for layer, out in zip(self._names, positions[:, part], strict=True):
                    full_name = f"{layer}.attention.self.{name}_proj"
                    linear = FloatLinear(*_parameters(self._weights, full_name, width, width))
                    out[:] = linear(_floats(table, projected.shape), projected).T
            self._positions = positions
        return positions

    def __call__(self, inputs: Sequence[Sequence[int]], positions: Array, exact: bool) -> Array:
        """Run the model. `exact` asks for float32, which is rare, so those weights are not kept."""
        bounds = np.cumsum([0, *map(len, inputs)])
        tokens = torch.from_numpy(np.concatenate(inputs))
        count, width = len(tokens), self._width
        states = _floats(self._weights[deberta.WORDS][tokens], (count, width))
        projected, attended, added, inner = (
            aligned((count + MARGIN, size), np.float32)
            for size in (3 * width, width, width, self._inner)
        )
        self._embedding_norm(states, added)
        for number, name in enumerate(self._names):
            layer = (
                _Layer(self._config, self._weights, name, FloatLinear)
                if exact
                else self._layers[number]
            )
            layer.projection(states, projected)
            attend(projected, bounds, positions[number], attended)
            if name == self._names[-1]:
                states, attended = states[bounds[:-1]], attended[bounds[:-1]]
            layer.attention_norm(states, layer.attention_output(attended[: len(states)], added))
            expanded = layer.intermediate(states, inner)
            gelu(expanded.reshape(-1))
            layer.output_norm(states, layer.output(expanded, added))
        return states


class _Layer:
    def __init__(
        self,
        config: Mapping[str, Any],
        weights: Weights,
        name: str,
        linear: type[Linear | FloatLinear],
    ) -> None:
        width, inner = config["hidden_size"], config["intermediate_size"]
        weight, bias = deberta.joined_projection(weights, name)
        self.projection = linear(_floats(weight, (3 * width, width)), _floats(bias, (3 * width,)))
        self.attention_output = linear(
            *_parameters(weights, f"{name}.attention.output.dense", width, width)
        )
        self.attention_norm = _Norm(config, weights, f"{name}.attention.output.LayerNorm")
        self.intermediate = linear(
            *_parameters(weights, f"{name}.intermediate.dense", inner, width)
        )
        self.output = linear(*_parameters(weights, f"{name}.output.dense", width, inner))
        self.output_norm = _Norm(config, weights, f"{name}.output.LayerNorm")


class _Norm:
    def __init__(self, config: Mapping[str, Any], weights: Weights, name: str) -> None:
        self._weight, self._bias = _parameters(weights, name, config["hidden_size"])
        self._epsilon = float(config["layer_norm_eps"])

    def __call__(self, states: Array, added: Array) -> None:
        add_and_normalise(states, added, self._weight, self._bias, self._epsilon)


def _parameters(weights: Weights, name: str, *shape: int) -> tuple[Array, Array]:
    return _floats(weights[f"{name}.weight"], shape), _floats(weights[f"{name}.bias"], shape[:1])


def _floats(tensor: torch.Tensor, shape: tuple[int, ...]) -> Array:
    """The compiled loops check no bounds, so every shape is checked here."""
    if tensor.shape != shape:
        raise ValueError(f"a weight has the shape {tuple(tensor.shape)}, not {shape}")
    return tensor.float().contiguous().numpy()
