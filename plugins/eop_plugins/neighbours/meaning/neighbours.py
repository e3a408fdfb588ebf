"""The component and its options. PyTorch is imported when a text is first encoded."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from eop_plugins.neighbours.meaning.checkpoint import SentenceCheckpoint
from eop_py import Neighbours, Options, TextIndex
from eop_py.toolkit.neighbours import VectorIndex
from eop_py.toolkit.neural import require_libraries
from eop_py.toolkit.neural.options import Device, NameOrFolder, Revision

if TYPE_CHECKING:
    from eop_plugins.neighbours.meaning.encoder import SentenceEncoder

require_libraries()

_ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class MeaningOptions(Options):
    checkpoint: NameOrFolder | None = None
    """A sentence-transformers model on the Hugging Face Hub, or its folder. By default
    `sentence-transformers/all-MiniLM-L6-v2` for English, and
    `sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2` for other languages."""
    revision: Revision = "main"
    """A branch, tag or commit of a named checkpoint. A saved model records the commit."""
    prefix: str | None = None
    """Put before every text, such as `"query: "` for E5. By default the checkpoint's own default
    prompt, if it has one."""
    precision: Literal["auto", "float32", "bfloat16"] = "float32"
    """`auto` is bfloat16 where the hardware computes in it. That is faster, but its rounding lets
    the other texts in a batch move a similarity slightly."""
    device: Device = "auto"
    """`cpu`, `cuda`, `cuda:N` or `mps`. `auto` takes a GPU when there is one."""


class Meaning(Neighbours):
    options: MeaningOptions
    multicore = True

    def prepare(self) -> None:
        _ = self._checkpoint

    def index(self, texts: Sequence[str]) -> TextIndex:
        return VectorIndex(texts, self._encoder.encode)

    def pinned(self) -> MeaningOptions:
        if not (commit := self._checkpoint.commit):
            return self.options
        pins = {"checkpoint": self._checkpoint.name, "revision": commit}
        return self.options.model_copy(update=pins)

    def fingerprint(self) -> str:
        described = repr((super().fingerprint(), self._checkpoint.commit))
        return hashlib.sha256(described.encode()).hexdigest()

    @cached_property
    def _checkpoint(self) -> SentenceCheckpoint:
        default = _ENGLISH if self.context.language.partition("-")[0] == "en" else _MULTILINGUAL
        return SentenceCheckpoint.find(self.options.checkpoint or default, self.options.revision)

    @cached_property
    def _encoder(self) -> "SentenceEncoder":
        from eop_plugins.neighbours.meaning.encoder import SentenceEncoder
        from eop_py.toolkit.neural.hardware import Hardware

        options = self.options
        hardware = Hardware.choose(options.device, options.precision, self.context.workers.jobs)
        with self._checkpoint.reading():
            return SentenceEncoder(self._checkpoint, hardware, options.prefix)
