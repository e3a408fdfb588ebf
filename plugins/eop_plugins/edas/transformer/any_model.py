"""Any architecture that transformers has built in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.utils import logging

from eop_plugins.edas.transformer.checkpoint import Checkpoint, Weights
from eop_plugins.edas.transformer.hardware import Hardware
from eop_py import EopError


class AnyModel:
    def __init__(self, checkpoint: Checkpoint, weights: Weights, hardware: Hardware) -> None:
        """transformers is handed settings and tensors, never a folder to find code in."""
        kind = checkpoint.config.get("model_type")
        built_in: Any = transformers.CONFIG_MAPPING
        classifiers: Any = transformers.MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING
        if kind not in built_in or built_in[kind] not in classifiers:
            raise EopError(
                f"The checkpoint {checkpoint.name} is a '{kind}', for which transformers has no "
                "classifier built in. A checkpoint's own code is never run. Choose another."
            )
        with _quietly():
            self.model, report = classifiers[built_in[kind]].from_pretrained(
                None,
                config=built_in[kind].from_dict(dict(checkpoint.config)),
                state_dict=dict(weights),
                dtype=hardware.dtype,
                output_loading_info=True,
            )
        if missing := sorted(report["missing_keys"]):
            raise EopError(
                f"The checkpoint {checkpoint.name} has no weights for {', '.join(missing[:3])}. "
                "Choose one that was fine-tuned for entailment (NLI)."
            )
        self.model.to(hardware.device).eval()

    def __call__(self, tokens: Tensor, segments: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        config = self.model.config
        given = {"token_type_ids": segments} if getattr(config, "type_vocab_size", 0) > 1 else {}
        outputs = self.model(tokens, attention_mask=mask.long(), output_hidden_states=True, **given)
        seq2seq = config.is_encoder_decoder
        states = (outputs.decoder_hidden_states if seq2seq else outputs.hidden_states)[-1]
        # A decoder reads from left to right, so only its last token has seen the whole pair.
        place = mask.sum(dim=1) - 1 if seq2seq or hasattr(self.model, "score") else 0
        return outputs.logits, states[torch.arange(len(tokens), device=tokens.device), place]


@contextmanager
def _quietly() -> Iterator[None]:
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]
