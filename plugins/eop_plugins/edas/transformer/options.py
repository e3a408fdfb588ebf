"""The transformer's options."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    PositiveFloat,
    PositiveInt,
)

from eop_py import EopError, Label, Options
from eop_py.toolkit.classifiers import ClassifierOptions, Logistic
from eop_py.toolkit.neural.options import Device, NameOrFolder, Revision


def _has_both_fields(template: str) -> str:
    if not template.count("{text}") == template.count("{hypothesis}") == 1:
        raise EopError(
            "a template needs {text} and {hypothesis}, once each, as in "
            "'premise: {text} hypothesis: {hypothesis}'"
        )
    return template


class TransformerOptions(Options):
    checkpoint: NameOrFolder = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    """A name on the Hugging Face Hub, or a folder. Its weights must be safetensors."""
    revision: Revision = "main"
    """A branch, tag or commit of a named checkpoint. A saved model records the commit."""
    labels: tuple[Label, ...] | None = None
    """What the checkpoint's outputs mean, in order, where it calls them LABEL_0 and so on. A
    single output is the log odds of its label: `[entailment]` or `[non_entailment]`."""
    template: Annotated[str, AfterValidator(_has_both_fields)] | None = None
    """For a checkpoint that was trained on one text and not on a pair, such as
    `premise: {text} hypothesis: {hypothesis}`. It may hold the tokenizer's special tokens."""
    training: Literal["none", "logits", "head", "full"] = "none"
    """`logits` and `head` fit a classifier on the frozen network's outputs or on its last hidden
    state; `full` fine-tunes the network."""
    classifier: ClassifierOptions = Logistic(c=0.1)
    """The classifier that `logits` and `head` fit."""
    epochs: PositiveInt = 2
    """The number of passes over the data in `full` training."""
    learning_rate: PositiveFloat = 3e-5
    """The peak learning rate in `full` training."""
    batch_size: PositiveInt = 32
    """The number of pairs in one step of `full` training."""
    window: int = Field(128, ge=8, le=2048)
    """About how many tokens of a long text are read for each claim, from the sentences that cover
    it best. A text of up to twice as many is read whole."""
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    """`auto` is the fastest that keeps the labels: 8 bits for DeBERTa-v3 on most x86 CPUs, or else
    bfloat16 where the hardware computes in it, or else float32."""
    device: Device = "auto"
    """`cpu`, `cuda`, `cuda:N` or `mps`. `auto` takes a GPU when there is one."""
