"""Features of how close the unshared words are, by the strengths of `related` relations."""

from math import sqrt

from eop_plugins.edas.adarte.richer.contrast import Contrast
from eop_py.toolkit.features import Features


def similarity(contrast: Contrast) -> Features:
    """For each side, how far its unshared content words are from the other side's."""
    found = {}
    for name, side in contrast.oriented():
        distances = [1 - item.similarity for item in side.unshared if item.word.content]
        if distances:
            found[f"distance({name}, least)"] = min(distances)
            found[f"distance({name}, greatest)"] = max(distances)
            found[f"distance({name}, total)"] = sqrt(sum(distances))
    return found
