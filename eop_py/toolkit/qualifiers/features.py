"""Dropped qualifiers as features for a classifier."""

from eop_py.contracts.lexicon import Lexicon
from eop_py.core.pairs import AnalysedPair
from eop_py.toolkit.qualifiers.dropped import dropped_qualifiers
from eop_py.toolkit.qualifiers.qualifier import QualifierKind


def qualifier_features(pair: AnalysedPair, knowledge: Lexicon | None = None) -> dict[str, float]:
    """Return named features, from 0 to 1, of what `dropped_qualifiers` finds in the pair.

    Every pair gets the same names in the same order: "dropped qualifier" for any kind, and then
    one for each kind, such as "dropped hedge". Each is 1 if one is found, and otherwise 0.
    """
    kinds = {qualifier.kind for qualifier in dropped_qualifiers(pair, knowledge)}
    by_kind = {f"dropped {kind}": float(kind in kinds) for kind in QualifierKind}
    return {"dropped qualifier": float(bool(kinds)), **by_kind}
