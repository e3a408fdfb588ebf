"""The forward pass of BERT and RoBERTa, without importing transformers, which takes seconds.

It computes what transformers does, and the tests hold the two equal.
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from eop_py.toolkit.neural.batching import Batch
from eop_py.toolkit.neural.checkpoint import Weights
from eop_py.toolkit.neural.hardware import Hardware


def covers(config: Mapping[str, Any], weights: Weights) -> bool:
    """Whether `Bert` can run this checkpoint. Any other needs transformers."""
    return (
        config.get("model_type") in ("bert", "roberta", "xlm-roberta")
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not config.get("is_decoder")
        and "layer_norm_eps" in config
        and "embeddings.LayerNorm.weight" in weights
    )


class Bert:
    pads = True

    def __init__(self, config: Mapping[str, Any], weights: Weights, hardware: Hardware) -> None:
        self.config = config
        self.weights = {
            name: tensor.to(hardware.device, hardware.dtype) for name, tensor in weights.items()
        }
        # RoBERTa numbers its positions from just after the padding token's id.
        self.first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1

    def __call__(self, batch: Batch) -> Tensor:
        """Return each token's last hidden state."""
        positions = torch.arange(batch.tokens.shape[1], device=batch.tokens.device)
        states = self._embedding("word", batch.tokens)
        states += self._embedding("token_type", batch.segments)
        states += self._embedding("position", positions + self.first_position)
        states = self._norm("embeddings", states)
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attention(f"{layer}.attention.self", states, batch.mask)
            attended = self._linear(f"{layer}.attention.output.dense", attended)
            states = self._norm(f"{layer}.attention.output", attended.add_(states))
            inner = functional.gelu(self._linear(f"{layer}.intermediate.dense", states))
            outer = self._linear(f"{layer}.output.dense", inner)
            states = self._norm(f"{layer}.output", outer.add_(states))
        return states

    def _attention(self, name: str, states: Tensor, mask: Tensor) -> Tensor:
        shape = (*mask.shape, self.config["num_attention_heads"], -1)
        queries, keys, values = (
            self._linear(f"{name}.{part}", states).view(shape).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attended = functional.scaled_dot_product_attention(
            queries, keys, values, attn_mask=mask[:, None, None, :]
        )
        return attended.transpose(1, 2).flatten(2)

    def _embedding(self, kind: str, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.weights[f"embeddings.{kind}_embeddings.weight"])

    def _linear(self, name: str, states: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.linear(states, weight, bias)

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        return functional.layer_norm(states, weight.shape, weight, bias, epsilon)
