"""A classifier over how much of H is covered by T."""

from eop_plugins.edas.overlap.eda import Overlap

__all__ = ["Overlap"]
