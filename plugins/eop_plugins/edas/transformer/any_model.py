"""Any architecture that transformers has built in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.models.auto.tokenization_auto import tokenizer_class_from_name
from transformers.utils import logging

from eop_plugins.edas.transformer.batching import Batch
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
        self._passed = _tokenizer_setting(checkpoint, "model_input_names")
        # Padding on the left would shift some networks' positions, and with no mask it would be
        # read as text. Such a network is given batches of one length, which need none.
        self.pads = (
            _tokenizer_setting(checkpoint, "padding_side") == "right"
            and "attention_mask" in self._passed
            and checkpoint.config.get("pad_token_id") is not None
            and not self._reads_last_place()
        )
        if self.model.config.pad_token_id is None:
            self.model.config.pad_token_id = -1  # A decoder refuses batches unless it has one.

    def __call__(self, batch: Batch) -> tuple[Tensor, Tensor]:
        tokens, segments, mask = batch
        offered = {"token_type_ids": segments, "attention_mask": mask.long()}
        given = {name: tensor for name, tensor in offered.items() if name in self._passed}
        outputs = self.model(tokens, output_hidden_states=True, **given)
        seq2seq = self.model.config.is_encoder_decoder
        states = (outputs.decoder_hidden_states if seq2seq else outputs.hidden_states)[-1]
        # A decoder reads from left to right, so only its last token has seen the whole pair.
        last = seq2seq or hasattr(self.model, "score") or self._reads_last_place()
        place = mask.sum(dim=1) - 1 if last else 0
        return outputs.logits, states[torch.arange(len(tokens), device=tokens.device), place]

    def _reads_last_place(self) -> bool:
        """As XLNet does, even if padding stands there."""
        summary = getattr(self.model, "sequence_summary", None)
        return getattr(summary, "summary_type", None) == "last"


def _tokenizer_setting(checkpoint: Checkpoint, name: str) -> Any:
    """The checkpoint's own setting, or else the default of its kind of tokenizer."""
    settings, config = checkpoint.tokenizer_config, checkpoint.config
    if name in settings:
        return settings[name]
    if named := settings.get("tokenizer_class") or config.get("tokenizer_class"):
        kind = tokenizer_class_from_name(named.removesuffix("Fast"))
    else:
        kinds: Any = transformers.TOKENIZER_MAPPING
        kind = kinds.get(transformers.CONFIG_MAPPING[config["model_type"]], None)
    return getattr(kind or transformers.TokenizersBackend, name)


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
