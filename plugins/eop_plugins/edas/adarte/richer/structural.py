"""Features of form: what sorts of word are unshared, how many, and which shared ones moved."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import log1p, sqrt

from eop_plugins.edas.adarte.richer.contrast import Contrast
from eop_py.toolkit.features import Features

_MANY = 3


def tags(contrast: Contrast) -> Features:
    """The parts of speech and the roles of the words that the other side does not account for."""
    counts: Counter[str] = Counter()
    present = {}
    for name, side in contrast.oriented():
        for item in side.unshared:
            if not item.word.content:
                present[f"tag({name}, {item.word.pos})"] = 0.7
            elif not contrast.covered(item):
                counts[f"tag({name}, {item.word.pos})"] += 1
                present[f"role({name}, {item.word.role})"] = 0.7
    return present | {feature: sqrt(count) for feature, count in counts.items()}


def coverage(contrast: Contrast) -> Features:
    """How many content words each side has to itself, before and after knowledge is counted."""
    found = {}
    for name, side in contrast.oriented():
        size = sum([word.content for word in side.words])
        found[f"length({name})"] = 0.7 * log1p(size)
        covered = [contrast.covered(item) for item in side.unshared if item.word.content]
        for state, count in (("unshared", len(covered)), ("uncovered", covered.count(False))):
            if count:
                found[f"{state}({name})"] = 2 * count / size
            for least in range(1, min(count, _MANY) + 1):
                found[f"{state}({name}, {least}+)"] = 1.0
    return found


def moves(contrast: Contrast) -> Features:
    """Shared words that have another semantic role, another governor or another order."""
    parts = defaultdict(set)
    attached, places = set(), {}
    for word in contrast.t.words:
        if word.content:
            parts[word.lemma].add(word.part)
            attached |= {(word.lemma, word.governor), (word.governor, word.lemma)}
            places[word.lemma] = word.token
    shared = [word for word in contrast.h.words if word.content and word.lemma in places]
    found: defaultdict[str, float] = defaultdict(float)
    for word in shared:
        if word.pos in ("NOUN", "PROPN") and word.part not in parts[word.lemma]:
            found[f"recast({', '.join(sorted([min(parts[word.lemma]), word.part]))})"] = 1
            found["recast"] += 0.7
        if word.governor in places and (word.lemma, word.governor) not in attached:
            found[f"reattached({word.pos})"] = 1
            found["reattached"] += 0.5
    if jumps := sum([places[a.lemma] > places[b.lemma] for a, b in pairwise(shared)]):
        found["reordered"] = 0.5 * sqrt(min(jumps, _MANY))
    return found
