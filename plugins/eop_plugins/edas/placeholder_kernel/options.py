"""The placeholder kernel's options."""

from enum import StrEnum, auto
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveFloat

from eop_py import EopError, Options, suggest
from eop_py.toolkit.classifiers import ClassWeight


class Space(StrEnum):
    """The feature spaces of Table 2."""

    SYNT = auto()
    PLAC_BASIC = auto()
    PLAC_ALL = auto()
    TA = auto()
    TAP = auto()
    LEX = auto()
    TRIG = auto()

    @property
    def has_trees(self) -> bool:
        return self not in (Space.LEX, Space.TRIG)


def _weighted(given: Any) -> dict[Space, Any]:
    weights = {}
    for entry in given if isinstance(given, list | tuple) else [given]:
        for name, weight in entry.items() if isinstance(entry, dict) else [(str(entry), 1.0)]:
            if name not in set(Space):
                raise EopError(f"unknown space '{name}'. {suggest(str(name), Space)}")
            if name in weights:
                raise EopError(f"'{name}' is listed twice. For more weight, write {{{name}: 2}}.")
            weights[name] = weight
    return {space: weights[space] for space in Space if space in weights}


Spaces = Annotated[dict[Space, PositiveFloat], BeforeValidator(_weighted), Field(min_length=1)]


class KernelOptions(Options):
    spaces: Spaces = Field({Space.LEX: 1.0, Space.PLAC_ALL: 1.0})
    """The spaces to sum, each a name or `{name: weight}`: `synt`, `plac_basic`, `plac_all`, `ta`,
    `tap`, `lex`, `trig`."""
    c: PositiveFloat = 0.3
    """The cost of a margin error."""
    class_weight: ClassWeight = None
    """`balanced`, or a mapping from labels to weights. Labels that it omits get 1."""
    decay: float = Field(0.4, gt=0, le=1)
    """λ: a fragment's weight is multiplied by this for each production in it."""
    normalise: Literal["tree", "pair", "none"] = "tree"
    """Scale T's and H's kernels to 1 each, or scale their sum, or neither."""
    words: Literal["all", "unanchored", "none"] = "all"
    """Which words stay in the trees, under their tags."""
    chunks: bool = True
    """Whether anchors that share a chunk in both T and H share a placeholder."""
    prune: bool = True
    """Whether T loses its phrases that have no anchor. `synt` is never pruned."""
    min_spelling: float = Field(0.8, gt=0, le=1)
    """The least similarity, 1 - edit distance / length, at which unrelated words anchor."""
    max_steps: int = Field(10_000, ge=1, le=10**9)
    """The most search steps for one kernel value. The best value found by then is used."""
