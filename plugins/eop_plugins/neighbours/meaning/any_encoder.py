"""Any other encoder that transformers has built in, such as MPNet."""

import transformers
from torch import Tensor

from eop_py import EopError
from eop_py.toolkit.neural.batching import Batch
from eop_py.toolkit.neural.built_in import BuiltIn
from eop_py.toolkit.neural.checkpoint import Checkpoint, Weights
from eop_py.toolkit.neural.hardware import Hardware


class AnyEncoder(BuiltIn):
    def __init__(self, checkpoint: Checkpoint, weights: Weights, hardware: Hardware) -> None:
        super().__init__(checkpoint, weights, hardware, transformers.MODEL_MAPPING)
        # The network's own pooler is for classifying, and is not used here.
        if missing := [name for name in self.missing if not name.startswith("pooler.")]:
            raise EopError(
                f"The checkpoint {checkpoint.name} has no weights for {', '.join(missing[:3])}. "
                "Choose another."
            )

    def __call__(self, batch: Batch) -> Tensor:
        """Return each token's last hidden state."""
        states: Tensor = self.outputs(batch).last_hidden_state
        return states
