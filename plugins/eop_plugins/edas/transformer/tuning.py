"""Fine-tunes a checkpoint's network."""

from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from eop_plugins.edas.transformer.any_model import AnyModel
from eop_plugins.edas.transformer.network import with_opposite
from eop_plugins.edas.transformer.options import TransformerOptions
from eop_py import progress
from eop_py.toolkit.neural.batching import Batch, longest_first
from eop_py.toolkit.neural.checkpoint import Checkpoint, Weights
from eop_py.toolkit.neural.hardware import Hardware
from eop_py.toolkit.neural.inputs import Input


def fine_tune(
    checkpoint: Checkpoint,
    inputs: Sequence[Input],
    right: NDArray[np.bool_],
    options: TransformerOptions,
    hardware: Hardware,
    seed: int,
) -> Weights:
    """Trains with AdamW, warm-up and decay. The word vectors stay frozen, as few are ever seen."""
    exact = hardware._replace(dtype=torch.float32)
    with checkpoint.reading():
        network = AnyModel(checkpoint, _copied(checkpoint.weights()), exact)
    model = network.model.train()
    model.get_input_embeddings().requires_grad_(False)
    trained = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(trained, options.learning_rate, fused=True)
    random = np.random.default_rng(seed)
    steps = [
        order[start : start + options.batch_size]
        for order in (random.permutation(len(inputs)) for _ in range(options.epochs))
        for start in range(0, len(order), options.batch_size)
    ]
    schedule = get_linear_schedule_with_warmup(optimiser, len(steps) // 10, len(steps))  # type: ignore[no-untyped-call]
    device, mixed = hardware.device, hardware.dtype == torch.bfloat16

    def loss(rows: NDArray[np.intp]) -> Tensor:
        with torch.autocast(device.type, torch.bfloat16) if mixed else nullcontext():
            logits, _ = network(Batch.of([inputs[at] for at in rows], checkpoint, device))
        wrong = torch.from_numpy(~right[rows]).to(device)
        scores = with_opposite(logits.float()).log_softmax(1)
        return -scores.masked_fill(wrong, -torch.inf).logsumexp(1).sum()

    gpus = range(torch.cuda.device_count() if device.type == "cuda" else 0)
    with torch.random.fork_rng(gpus), progress("Tuning", len(steps)) as advance:
        torch.manual_seed(seed)
        for step in steps:
            # A step is taken in parts, so that long texts need no more memory than short ones.
            for part in longest_first(
                [inputs[at] for at in step], hardware.batch_tokens, network.pads
            ):
                torch.autograd.backward(loss(step[part]) / len(step))
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            advance(1)
    return _copied(model.state_dict())


def _copied(weights: Weights) -> Weights:
    """A copy of the weights that shares no memory with a file, or between tensors."""
    return {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in weights.items()}
