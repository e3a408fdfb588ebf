"""What the figures share: the checkpoints, and what `eop run` and `eop cv` compute."""

from collections.abc import Sequence
from pathlib import Path

from eop_py import Metrics, Pair, Recognizer, read_pairs
from eop_py.experiments.cross_validation import CrossValidation, cross_validate
from eop_py.experiments.design import Design

BENCHMARKS = Path(__file__).parents[1]
BASE = {"type": "transformer", "checkpoint": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"}
LARGE = BASE | {"checkpoint": "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"}
EVERYDAY = BENCHMARKS / "nli_development.tsv"
EVERYDAY_HELD_OUT = BENCHMARKS / "nli_held_out.jsonl"


def pairs_of(*sources: str | Path) -> list[Pair]:
    return [pair for source in sources for pair in read_pairs(source)]


def tested(config, *settings: str, train=None, test=None) -> Metrics:
    """As `eop run --config CONFIG --set SETTING`. The data is the config's, unless it is given."""
    recognizer = Recognizer.from_config(config, settings)
    data = recognizer.config.data
    if recognizer.eda.needs_training:
        recognizer.fit(pairs_of(*([train] if train else data.train)))
    return recognizer.evaluate(pairs_of(*([test] if test else data.test)))


def cross_validated(
    config, variants: Sequence[Sequence[str]], folds: int, repeats: int = 1, data=()
) -> list[CrossValidation]:
    """As `eop cv`, for each list of settings in `variants`, all on the same folds."""
    recognizers = [Recognizer.from_config(config, settings) for settings in variants]
    first = recognizers[0].config
    design = Design.folded(pairs_of(*(data or first.data.train)), folds, repeats, first.seed)
    return cross_validate(recognizers, design)


def right_two_way(pairs: Sequence[Pair], decisions) -> list[bool]:
    return [p.label.two_way is d.label.two_way for p, d in zip(pairs, decisions, strict=True)]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
