"""Lets a rule-based EDA consult another EDA, such as a transformer, on pairs of its own."""

from collections.abc import Iterable

import numpy as np

from eop_py.contracts.context import Context
from eop_py.contracts.eda import EDA
from eop_py.contracts.spec import EdaSpec
from eop_py.core.analysis import Analysis
from eop_py.core.labels import THREE_WAY, Label
from eop_py.core.pairs import AnalysedPair
from eop_py.system.errors import EopError

__all__ = ["ask", "plain_text_eda"]


def plain_text_eda(spec: EdaSpec, context: Context, role: str) -> EDA:
    """Build and return the EDA of `spec`, to be given to `ask`.

    Raises `EopError` if that EDA needs training or a parser. The message starts with `role`, such
    as "quantities: the judge".
    """
    eda = context.build(spec)
    if eda.needs or eda.needs_training:
        raise EopError(
            f"{role} '{spec.type}' needs training or a parser. Use one that reads plain text as "
            "it is, such as 'transformer'."
        )
    return eda


def ask(eda: EDA, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], tuple[float, ...]]:
    """Return the EDA's probabilities for each text and hypothesis, in the order of `THREE_WAY`.

    Each distinct pair is decided once. A two-way EDA's non-entailment counts as neutral, and an
    abstention is NaN. The EDA's errors are passed on.
    """
    distinct = list(dict.fromkeys(pairs))
    if not distinct:
        return {}
    rows = eda.predict_checked([AnalysedPair(*pair, Analysis(), Analysis()) for pair in distinct])
    three_way = np.zeros((len(rows), len(THREE_WAY)))
    for label, column in zip(eda.labels, rows.T, strict=True):
        three_way[:, THREE_WAY.index(label if label in THREE_WAY else Label.NEUTRAL)] += column
    return dict(zip(distinct, map(tuple, three_way.tolist()), strict=True))
