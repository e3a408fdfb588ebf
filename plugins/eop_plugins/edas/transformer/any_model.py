"""Any classifier that transformers has built in."""

import torch
import transformers
from torch import Tensor

from eop_py import EopError
from eop_py.toolkit.neural.batching import Batch
from eop_py.toolkit.neural.built_in import BuiltIn
from eop_py.toolkit.neural.checkpoint import Checkpoint, Weights
from eop_py.toolkit.neural.hardware import Hardware


class AnyModel(BuiltIn):
    def __init__(self, checkpoint: Checkpoint, weights: Weights, hardware: Hardware) -> None:
        classifiers = transformers.MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING
        super().__init__(checkpoint, weights, hardware, classifiers)
        if self.missing:
            raise EopError(
                f"The checkpoint {checkpoint.name} has no weights for "
                f"{', '.join(self.missing[:3])}. Choose one that was fine-tuned for "
                "entailment (NLI)."
            )
        self.pads = self.pads and not self._reads_last_place()
        if self.model.config.pad_token_id is None:
            self.model.config.pad_token_id = -1  # A decoder refuses batches unless it has one.

    def __call__(self, batch: Batch) -> tuple[Tensor, Tensor]:
        tokens, _, mask = batch
        outputs = self.outputs(batch, output_hidden_states=True)
        seq2seq = self.model.config.is_encoder_decoder
        states = (outputs.decoder_hidden_states if seq2seq else outputs.hidden_states)[-1]
        # A decoder reads from left to right, so only its last token has seen the whole pair.
        last = seq2seq or hasattr(self.model, "score") or self._reads_last_place()
        place = mask.sum(dim=1) - 1 if last else 0
        return outputs.logits, states[torch.arange(len(tokens), device=tokens.device), place]

    def _reads_last_place(self) -> bool:
        """Whether the model reads the last position even if it is padding, as XLNet does."""
        summary = getattr(self.model, "sequence_summary", None)
        return getattr(summary, "summary_type", None) == "last"
