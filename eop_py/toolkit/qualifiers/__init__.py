"""Finds the conditions, limits, hedges and attributions of a text that a hypothesis drops."""

from eop_py.toolkit.qualifiers.dropped import dropped_qualifiers
from eop_py.toolkit.qualifiers.features import qualifier_features
from eop_py.toolkit.qualifiers.qualifier import Qualifier, QualifierKind

__all__ = ["Qualifier", "QualifierKind", "dropped_qualifiers", "qualifier_features"]
