"""DeBERTa-v3's forward pass (He et al. 2021), for inference, without importing transformers.

It computes what transformers does, and the tests hold the two equal. It is faster because it
projects the relative positions once instead of in every batch, scores only the distances that a
batch has, and runs the last layer for the first token alone.
"""

import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from eop_plugins.edas.transformer.checkpoint import Weights
from eop_plugins.edas.transformer.hardware import Hardware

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
_WORDS = "deberta.embeddings.word_embeddings.weight"


def covers(config: Mapping[str, Any], weights: Weights) -> bool:
    return (
        all(config.get(key) == value for key, value in _ARCHITECTURE.items())
        and config.get("pos_att_type") in (["p2c", "c2p"], ["c2p", "p2c"], "p2c|c2p", "c2p|p2c")
        and config.get("position_buckets", -1) > 0
        and "classifier.weight" in weights
        and not any("embed_proj" in name or ".conv." in name for name in weights)
    )


class Deberta:
    def __init__(self, config: Mapping[str, Any], weights: Weights, hardware: Hardware) -> None:
        self.config = config
        self.hardware = hardware
        # The word vectors are most of the file. Left where they are, only those used are read.
        self.words = weights[_WORDS]
        self.weights = {
            name: tensor.to(hardware.device, _precision(name, hardware))
            for name, tensor in weights.items()
            if name != _WORDS
        }
        self.layers = [f"deberta.encoder.layer.{n}" for n in range(config["num_hidden_layers"])]
        table = self.weights["deberta.encoder.rel_embeddings.weight"]
        positions = self._norm("deberta.encoder.LayerNorm", table)[None]
        self.positions = [self._queries_and_keys(layer, positions) for layer in self.layers]

    def __call__(self, tokens: Tensor, _: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        words = functional.embedding(tokens.cpu(), self.words).to(
            tokens.device, self.hardware.dtype
        )
        states = self._norm("deberta.embeddings.LayerNorm", words)
        rows = self._position_rows(tokens.shape[1])
        used = slice(int(rows.min()), int(rows.max()) + 1)
        rows = (rows - used.start).to(tokens.device)
        padding = None if mask.all() else ~mask[:, None, None, :]
        for layer, positions in zip(self.layers, self.positions, strict=True):
            wanted = 1 if layer == self.layers[-1] else tokens.shape[1]
            near = [projected[:, :, used] for projected in positions]
            attended = self._attend(layer, states, near, rows[:wanted], padding)
            attended = self._linear(f"{layer}.attention.output.dense", attended)
            states = self._norm(
                f"{layer}.attention.output.LayerNorm", attended.add_(states[:, :wanted])
            )
            inner = functional.gelu(self._linear(f"{layer}.intermediate.dense", states))
            outer = self._linear(f"{layer}.output.dense", inner)
            states = self._norm(f"{layer}.output.LayerNorm", outer.add_(states))
        first = states[:, 0].float()
        pooled = functional.gelu(self._linear("pooler.dense", first))
        return self._linear("classifier", pooled), first

    def _attend(
        self, layer: str, states: Tensor, near: list[Tensor], rows: Tensor, padding: Tensor | None
    ) -> Tensor:
        """Disentangled attention: content to content, to position, and position to content."""
        queries, keys = self._queries_and_keys(layer, states)
        queries = queries[:, :, : len(rows)]
        values = self._heads(self._linear(f"{layer}.attention.self.value_proj", states))
        position_queries, position_keys = near
        rows = rows.expand(*keys.shape[:2], -1, -1)
        scores = queries @ keys.mT
        scores += (queries @ position_keys.mT).gather(3, rows)
        scores += (position_queries @ keys.mT).gather(2, rows)
        scores /= math.sqrt(3 * keys.shape[-1])
        if padding is not None:
            scores.masked_fill_(padding, -math.inf)
        return (scores.softmax(dim=-1) @ values).transpose(1, 2).flatten(2)

    def _position_rows(self, length: int) -> Tensor:
        """The position table's row for each query and key. Far distances share rows."""
        buckets, farthest = self.config["position_buckets"], self.config["max_position_embeddings"]
        exact = buckets // 2
        distance = torch.arange(length)[:, None] - torch.arange(length)
        growth = torch.log(distance.abs() / exact) / torch.log(torch.tensor((farthest - 1) / exact))
        far = (torch.ceil(growth * (exact - 1)) + exact) * distance.sign()
        bucket = torch.where(distance.abs() <= exact, distance, far).long()
        return torch.clamp(bucket + buckets, 0, 2 * buckets - 1)

    def _queries_and_keys(self, layer: str, states: Tensor) -> list[Tensor]:
        names = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key"))
        return [self._heads(self._linear(name, states)) for name in names]

    def _heads(self, states: Tensor) -> Tensor:
        split = states.view(*states.shape[:2], self.config["num_attention_heads"], -1)
        return split.transpose(1, 2).contiguous()

    def _linear(self, name: str, states: Tensor) -> Tensor:
        return functional.linear(states, *self._parameters(name))

    def _norm(self, name: str, states: Tensor) -> Tensor:
        epsilon = self.config["layer_norm_eps"]
        return functional.layer_norm(states, states.shape[-1:], *self._parameters(name), epsilon)

    def _parameters(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]


def _precision(name: str, hardware: Hardware) -> torch.dtype:
    """The layers on top cost nothing in float32, and 16-bit logits would often tie."""
    return hardware.dtype if name.startswith("deberta.") else torch.float32
