"""Features of negation and monotonicity, which decide what a change of words does."""

from eop_plugins.edas.adarte.richer.contrast import Contrast
from eop_py.toolkit.features import Features

_SIDES = {(False, False): "none", (True, False): "t", (False, True): "h", (True, True): "both"}


def negation(contrast: Contrast) -> Features:
    """Which sides are negated, and whether they differ in that."""
    t, h = contrast.t.negated, contrast.h.negated
    return {f"negation({'same' if t == h else 'differs'})": 1, f"negated({_SIDES[t, h]})": 0.5}


def polarity(contrast: Contrast) -> Features:
    """Each unshared content word's relation, with its polarity.

    Dropping or broadening a word is safe in an upward position, and the reverse in a downward one.
    """
    return {
        f"polarity({name}, {item.kind}, {item.word.polarity})": 1
        for name, side in (("lost", contrast.t), ("gained", contrast.h))
        for item in side.unshared
        if item.word.content
    }
