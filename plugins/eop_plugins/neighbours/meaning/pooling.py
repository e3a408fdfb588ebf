"""From the tokens' states to one vector, by the modules that the checkpoint lists."""

from collections.abc import Callable

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from eop_plugins.neighbours.meaning.checkpoint import Module, SentenceCheckpoint
from eop_py.toolkit.neural.hardware import Hardware


def _mean(states: Tensor, weights: Tensor) -> Tensor:
    return (states * weights).sum(1) / weights.sum(1)


# Each takes states of shape (inputs, tokens, dimensions), and a mask of shape (inputs, tokens, 1).
_MODES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "cls": lambda states, _: states[:, 0],
    "max": lambda states, mask: states.masked_fill(~mask, -torch.inf).amax(1),
    "mean": _mean,
    "mean_sqrt_len_tokens": lambda states, mask: _mean(states, mask) * mask.sum(1).sqrt(),
    "weightedmean": lambda states, mask: _mean(states, mask.cumsum(1) * mask),
    "lasttoken": lambda states, mask: states.take_along_dim(mask.sum(1, True) - 1, 1)[:, 0],
}
# Older files have a flag for each mode. The results are joined in this order.
_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
_ACTIVATIONS = {"Tanh": torch.nn.Tanh, "Identity": torch.nn.Identity}


class Pooling:
    def __init__(self, checkpoint: SentenceCheckpoint, hardware: Hardware) -> None:
        pooling, *later = checkpoint.modules
        settings = checkpoint.settings(f"{pooling.folder}/config.json")
        flagged = [mode for flag, mode in _FLAGS.items() if settings.get(flag)]
        modes = settings.get("pooling_mode") or flagged or "mean"
        self._modes = [_MODES[mode] for mode in ([modes] if isinstance(modes, str) else modes)]
        self.includes_prompt: bool = settings.get("include_prompt", True)
        self._steps = [
            _dense(checkpoint, module, hardware) if module.kind == "Dense" else functional.normalize
            for module in later
        ]

    def __call__(self, states: Tensor, mask: Tensor) -> Tensor:
        vectors = torch.cat([mode(states, mask[:, :, None]) for mode in self._modes], dim=1)
        for step in self._steps:
            vectors = step(vectors)
        return vectors


def _dense(
    checkpoint: SentenceCheckpoint, module: Module, hardware: Hardware
) -> Callable[[Tensor], Tensor]:
    settings = checkpoint.settings(f"{module.folder}/config.json")
    name = settings.get("activation_function", "Tanh").rpartition(".")[2]
    if name not in _ACTIVATIONS or settings.get("use_residual"):
        raise ValueError(f"{module.folder} is not a plain linear layer, with tanh or without")
    activation = _ACTIVATIONS[name]()
    stored = load_file(checkpoint.folder / module.folder / "model.safetensors")
    weights = {key: tensor.to(hardware.device, torch.float32) for key, tensor in stored.items()}
    weight, bias = weights["linear.weight"], weights.get("linear.bias")
    return lambda vectors: activation(functional.linear(vectors, weight, bias))
