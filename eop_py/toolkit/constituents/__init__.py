"""Builds constituency trees from dependency parses, and finds the heads of phrases.

A phrase's head is its semantic head: the noun of a prepositional phrase, not the preposition.
"""

from eop_py.toolkit.constituents.heads import with_heads
from eop_py.toolkit.constituents.phrases import project

__all__ = ["project", "with_heads"]
