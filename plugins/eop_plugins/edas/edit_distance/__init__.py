"""A threshold on the weighted word edit distance from T to H."""

from eop_plugins.edas.edit_distance.eda import EditDistance

__all__ = ["EditDistance"]
