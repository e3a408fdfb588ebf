"""DeBERTa-v3's forward pass (He et al. 2021), for inference, without importing transformers.

It computes what transformers does, and the tests hold the two equal. It is faster because it
projects the relative positions once instead of in every batch, scores only the distances that a
batch has, uses fused attention, and runs the last layer for the first token alone.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from eop_py.toolkit.neural.batching import Batch
from eop_py.toolkit.neural.checkpoint import Weights
from eop_py.toolkit.neural.hardware import Hardware

_ARCHITECTURE = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "type_vocab_size": 0,
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "max_relative_positions": -1,
}
WORDS = "deberta.embeddings.word_embeddings.weight"


def covers(config: Mapping[str, Any], weights: Weights) -> bool:
    return (
        all(config.get(key) == value for key, value in _ARCHITECTURE.items())
        and config.get("pos_att_type") in (["p2c", "c2p"], ["c2p", "p2c"], "p2c|c2p", "c2p|p2c")
        and config.get("position_buckets", -1) > 0
        and "classifier.weight" in weights
        and not any("embed_proj" in name or ".conv." in name for name in weights)
    )


def layer_names(config: Mapping[str, Any]) -> list[str]:
    return [f"deberta.encoder.layer.{n}" for n in range(config["num_hidden_layers"])]


def joined_projection(weights: Weights, layer: str) -> tuple[Tensor, Tensor]:
    """The weight and bias of one linear layer that gives queries, keys and values."""
    names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
    weight, bias = (
        torch.cat([weights[f"{n}.{kind}"] for n in names]) for kind in ("weight", "bias")
    )
    return weight, bias


def position_vectors(config: Mapping[str, Any], weights: Weights) -> Tensor:
    table = weights["deberta.encoder.rel_embeddings.weight"].float()
    weight, bias = (part.float() for part in _parameters(weights, "deberta.encoder.LayerNorm"))
    return functional.layer_norm(table, weight.shape, weight, bias, config["layer_norm_eps"])


def position_rows(config: Mapping[str, Any], reach: int) -> Tensor:
    """The row of the position table for each relative distance: first for keys, then for queries.

    Column `reach + n` is for the token n places later. Far distances share rows.
    """
    buckets, farthest = config["position_buckets"], config["max_position_embeddings"]
    exact = buckets // 2
    distance = torch.arange(-reach, reach)
    growth = torch.log(distance.abs() / exact) / torch.log(torch.tensor((farthest - 1) / exact))
    far = (torch.ceil(growth * (exact - 1)) + exact) * distance.sign()
    bucket = torch.where(distance.abs() <= exact, distance, far).long()
    return torch.clamp(buckets + torch.stack([bucket, -bucket]), 0, 2 * buckets - 1)


def logits(weights: Weights, first: Tensor) -> Tensor:
    """The logits from the first token's last state, in float32 because 16 bits would often tie."""
    pooler, classifier = (
        [part.float() for part in _parameters(weights, name)]
        for name in ("pooler.dense", "classifier")
    )
    return functional.linear(functional.gelu(functional.linear(first, *pooler)), *classifier)


class Deberta:
    pads = True

    def __init__(self, config: Mapping[str, Any], weights: Weights, hardware: Hardware) -> None:
        self.config = config
        self.hardware = hardware
        device, dtype = hardware.device, hardware.dtype
        self.layers = layer_names(config)
        self.heads = config["num_attention_heads"]
        # The word vectors are most of the file. Without a conversion, a CPU reads only those used.
        self.words = weights[WORDS].to(device)
        self.weights = {
            name: tensor.to(device, dtype if name.startswith("deberta.") else torch.float32)
            for name, tensor in weights.items()
            if name != WORDS and ".attention.self." not in name
        }
        self.projections = [
            [part.to(device, dtype) for part in joined_projection(weights, layer)]
            for layer in self.layers
        ]
        vectors = position_vectors(config, weights).to(device, dtype)
        self.scale = (3 * vectors.shape[1] / self.heads) ** -0.5
        queries_and_keys = slice(2 * vectors.shape[1])
        self.positions = [
            functional.linear(vectors, weight[queries_and_keys], bias[queries_and_keys])
            .mul_(self.scale)
            .view(len(vectors), 2, self.heads, -1)
            for weight, bias in self.projections
        ]
        self.rows = cache(lambda reach: position_rows(config, reach).to(device))

    def __call__(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Returns the logits and the first token's state, without ever waiting for the device."""
        (count, length), dtype = batch.tokens.shape, self.hardware.dtype
        words = functional.embedding(batch.tokens, self.words).to(dtype)
        states = self._norm("deberta.embeddings.LayerNorm", words)
        # A GPU multiplies fastest when each side is a multiple of 8.
        rows = self.rows((length + 3) // 4 * 4)
        padding = torch.where(batch.mask, 0, -torch.inf).to(dtype)[:, None, None, :]
        for layer, projection, positions in zip(
            self.layers, self.projections, self.positions, strict=True
        ):
            wanted = 1 if layer == self.layers[-1] else length
            projected = functional.linear(states, *projection).view(
                count, length, 3, self.heads, -1
            )
            queries, keys, values = projected.unbind(2)
            queries = queries[:, :wanted]
            bias = _position_scores(queries, positions[rows[1], 1], length) + padding
            bias += _position_scores(keys, positions[rows[0], 0], wanted).mT
            attended = functional.scaled_dot_product_attention(
                queries.transpose(1, 2),
                keys.transpose(1, 2),
                values.transpose(1, 2),
                attn_mask=bias,
                scale=self.scale,
            )
            attended = attended.transpose(1, 2).flatten(2)
            attended = self._linear(f"{layer}.attention.output.dense", attended)
            states = self._norm(
                f"{layer}.attention.output.LayerNorm", attended.add_(states[:, :wanted])
            )
            inner = functional.gelu(self._linear(f"{layer}.intermediate.dense", states))
            outer = self._linear(f"{layer}.output.dense", inner)
            states = self._norm(f"{layer}.output.LayerNorm", outer.add_(states))
        first = states[:, 0].float()
        return logits(self.weights, first), first

    def _linear(self, name: str, states: Tensor) -> Tensor:
        return functional.linear(states, *_parameters(self.weights, name))

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = _parameters(self.weights, name)
        return functional.layer_norm(
            states, weight.shape, weight, bias, self.config["layer_norm_eps"]
        )


def _position_scores(content: Tensor, positions: Tensor, others: int) -> Tensor:
    """Each token's score for each other token's position, indexed by input, head, token, other."""
    count, length, heads, _ = content.shape
    distances = len(positions)
    scores = torch.bmm(content.flatten(0, 1).transpose(0, 1), positions.permute(1, 2, 0))
    # Each token's scores start one column before the previous token's, so a view is enough.
    strides = (length * distances, count * length * distances, distances - 1, 1)
    return scores.as_strided((count, heads, length, others), strides, distances // 2)


def _parameters(weights: Weights, name: str) -> tuple[Tensor, Tensor]:
    return weights[f"{name}.weight"], weights[f"{name}.bias"]
