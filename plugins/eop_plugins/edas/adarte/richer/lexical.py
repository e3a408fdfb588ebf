"""Features of the unshared words themselves: their lemmas and how they are related."""

from collections import Counter
from math import sqrt

from eop_plugins.edas.adarte.richer.contrast import Contrast, Side
from eop_plugins.edas.adarte.richer.words import Word
from eop_py import RelationKind
from eop_py.toolkit.features import Features

_FAR = 3
_FEW_CHANGES = 9
_MOST_COUPLES = 16


def relations(contrast: Contrast) -> Features:
    """How many unshared content words have each relation with the other side, or have none."""
    counts: Counter[str] = Counter()
    details = {}
    for name, side in contrast.oriented():
        for item in side.unshared:
            if item.word.content:
                kind = contrast.kind(item)
                counts[f"relation({name}, {kind})"] += 1
                if name == "claimed":
                    details[f"relation({kind}, {item.word.pos})"] = 0.7
                    if item.relation and kind in (RelationKind.HYPERNYM, RelationKind.HYPONYM):
                        details[f"depth({kind}, {min(item.relation.depth, _FAR)})"] = 0.7
    return details | {feature: sqrt(count) for feature, count in counts.items()}


def lemmas(contrast: Contrast) -> Features:
    """Each unshared lemma, alone and with its side."""
    found = {}
    for name, side in contrast.oriented():
        for item in side.unshared:
            found[f"lemma({item.word.lemma})"] = 1.0
            found[f"lemma({name}, {item.word.lemma})"] = 0.7
    return found


def substitutions(contrast: Contrast) -> Features:
    """Pairs of a lost and a gained lemma. The more pairs are possible, the less each weighs."""
    few = len(contrast.t.unshared) * len(contrast.h.unshared) <= _FEW_CHANGES
    lost, gained = _exchangeable(contrast.t, few), _exchangeable(contrast.h, few)
    couples = len(lost) * len(gained)
    if couples > _MOST_COUPLES:
        return {}
    return {
        f"substitution({min(a.lemma, b.lemma)}, {max(a.lemma, b.lemma)})": couples**-0.25
        for a in lost
        for b in gained
        if a.pos == b.pos or couples <= 2
    }


def _exchangeable(side: Side, few: bool) -> list[Word]:
    """The words that may be paired. If few words change, prepositions such as "into" count too."""
    words = [item.word for item in side.unshared]
    return [word for word in words if word.content or (few and word.pos not in ("DET", "PRON"))]
