"""Any architecture that transformers has built in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import transformers
from transformers.models.auto.tokenization_auto import tokenizer_class_from_name
from transformers.utils import logging

from eop_py.system.errors import EopError
from eop_py.toolkit.neural.batching import Batch
from eop_py.toolkit.neural.checkpoint import Checkpoint, Weights
from eop_py.toolkit.neural.hardware import Hardware


class BuiltIn:
    """A checkpoint's network, as the class that `classes`, a mapping of transformers, gives it.

    transformers is handed settings and tensors, never a folder to find code in. Raises `EopError`
    if it has no class for the architecture. `missing` names the weights that the checkpoint lacks.
    """

    def __init__(
        self, checkpoint: Checkpoint, weights: Weights, hardware: Hardware, classes: Any
    ) -> None:
        kind = checkpoint.config.get("model_type")
        configs: Any = transformers.CONFIG_MAPPING
        if kind not in configs or configs[kind] not in classes:
            raise EopError(
                f"The checkpoint {checkpoint.name} is a '{kind}', for which transformers has no "
                "suitable class built in. A checkpoint's own code is never run. Choose another."
            )
        with _quietly():
            self.model, report = classes[configs[kind]].from_pretrained(
                None,
                config=configs[kind].from_dict(dict(checkpoint.config)),
                state_dict=dict(weights),
                dtype=hardware.dtype,
                output_loading_info=True,
            )
        self.missing: list[str] = sorted(report["missing_keys"])
        self.model.to(hardware.device).eval()
        self._passed = _tokenizer_setting(checkpoint, "model_input_names")
        # Padding on the left would shift some networks' positions, and with no mask it would be
        # read as text. Such a network is given batches of one length, which need none.
        self.pads: bool = (
            _tokenizer_setting(checkpoint, "padding_side") == "right"
            and "attention_mask" in self._passed
            and checkpoint.config.get("pad_token_id") is not None
        )

    def outputs(self, batch: Batch, **settings: Any) -> Any:
        """Return the model's outputs. It gets only the tensors that its tokenizer would give."""
        offered = {"token_type_ids": batch.segments, "attention_mask": batch.mask.long()}
        given = {name: tensor for name, tensor in offered.items() if name in self._passed}
        return self.model(batch.tokens, **given, **settings)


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
