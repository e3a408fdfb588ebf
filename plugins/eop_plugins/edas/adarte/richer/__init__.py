"""Features beyond the paper's, in families that a config can choose and weigh."""

from collections.abc import Callable

from eop_plugins.edas.adarte.options import Family
from eop_plugins.edas.adarte.richer import lexical, logical, similarity, structural
from eop_plugins.edas.adarte.richer.contrast import Contrast
from eop_py import AnalysedPair, Lexicon
from eop_py.toolkit.features import Features
from eop_py.toolkit.qualifiers import qualifier_features
from eop_py.toolkit.quantities import quantity_features

FAMILIES: dict[Family, Callable[[Contrast], Features]] = {
    "relations": lexical.relations,
    "lemmas": lexical.lemmas,
    "substitutions": lexical.substitutions,
    "similarity": similarity.similarity,
    "tags": structural.tags,
    "coverage": structural.coverage,
    "moves": structural.moves,
    "negation": logical.negation,
    "polarity": logical.polarity,
}
PAIR_FAMILIES: dict[Family, Callable[[AnalysedPair, Lexicon], Features]] = {
    "qualifiers": qualifier_features,
    "quantities": lambda pair, _: quantity_features(pair.text, pair.hypothesis),
}
"""These describe the pair as a whole, and so belong to no edit."""
