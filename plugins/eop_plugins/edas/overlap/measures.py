"""The measures. Most are 0 when T covers H fully, so a weight shows what the gap cost."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise, starmap
from typing import Literal, NamedTuple

from eop_plugins.edas.overlap.matching import Matching
from eop_py import Analysis, Layer, RelationKind, Role
from eop_py.toolkit.lexical import is_content
from eop_py.toolkit.qualifiers import qualifier_features
from eop_py.toolkit.quantities import quantity_features

Name = Literal[
    "words",
    "lemmas",
    "relations",
    "similarity",
    "triples",
    "tagged_triples",
    "skeleton",
    "names",
    "numbers",
    "proximity",
    "negation",
    "qualifiers",
    "quantities",
]
OFF_BY_DEFAULT = ("similarity", "tagged_triples", "qualifiers", "quantities")


class Score(NamedTuple):
    name: str
    value: float
    h: Sequence[int] = ()
    """The tokens of H behind the value."""
    t: Sequence[int] = ()


def _share(name: str, covered: dict[int, bool]) -> Score:
    missing = [index for index, found in covered.items() if not found]
    return Score(name, len(missing) / max(len(covered), 1), missing)


def _words(pair: Matching) -> Iterator[Score]:
    known = {token.word.lower() for token in pair.t.tokens}
    words = [(i, token) for i, token in enumerate(pair.h.tokens) if token.pos != "PUNCT"]
    yield _share("words missing", {i: token.word.lower() in known for i, token in words})


def _lemmas(pair: Matching) -> Iterator[Score]:
    yield _share("lemmas missing", {i: bool(cover.same) for i, cover in pair.covers.items()})


def _relations(pair: Matching) -> Iterator[Score]:
    covered = {index: bool(cover.found) for index, cover in pair.covers.items()}
    yield _share("content words uncovered", covered)
    for name, pos in (("nouns", "NOUN"), ("verbs", "VERB"), ("adjectives", "ADJ")):
        chosen = {i: found for i, found in covered.items() if pair.h.tokens[i].pos == pos}
        yield _share(f"{name} uncovered", chosen)


def _similarity(pair: Matching) -> Iterator[Score]:
    """An uncovered word counts for less, the stronger its closest `related` relation is."""
    distances = {}
    for index, cover in pair.covers.items():
        if not cover.found:
            related = (each.relation for each in cover.related)
            strengths = (each.strength for each in related if each.kind is RelationKind.RELATED)
            distances[index] = 1 - max(strengths, default=0)
    mean = sum(distances.values()) / max(len(pair.covers), 1)
    yield Score("distance of uncovered words", mean, list(distances))


def resource_scores(pair: Matching, collapsed: bool | tuple[str, ...]) -> Iterator[Score]:
    """The share of H that each resource, or each of its relations, reaches from T."""
    reached: dict[str, dict[int, int]] = defaultdict(dict)
    for index, cover in pair.covers.items():
        for t, _, relation in cover.related:
            merged = collapsed if isinstance(collapsed, bool) else relation.source in collapsed
            name = relation.source if merged and relation.preserving else str(relation)
            reached[name].setdefault(index, t.head)
    for name, links in reached.items():
        share = len(links) / len(pair.covers)
        yield Score(f"reached by {name}", share, list(links), list(links.values()))


def _edges(side: Analysis, label: Callable[[Analysis, int], Hashable]) -> dict[int, Hashable]:
    return {
        index: (side.tokens[token.head].lemma, label(side, index), token.lemma)
        for index, token in enumerate(side.tokens)
        if token.head >= 0 and token.pos != "PUNCT"
    }


def _edge_share(name: str, pair: Matching, label: Callable[[Analysis, int], Hashable]) -> Score:
    known = set(_edges(pair.t, label).values())
    return _share(name, {index: edge in known for index, edge in _edges(pair.h, label).items()})


def _triples(pair: Matching) -> Iterator[Score]:
    yield _edge_share("dependency triples missing", pair, lambda side, index: side.roles[index])


def _tagged_triples(pair: Matching) -> Iterator[Score]:
    def label(side: Analysis, index: int) -> Hashable:
        token = side.tokens[index]
        return side.tokens[token.head].pos, side.roles[index], token.pos

    yield _edge_share("tagged triples missing", pair, label)


def _governor(side: Analysis, index: int) -> int:
    """The nearest content word above a token, or -1."""
    index = side.tokens[index].head
    while index >= 0 and not is_content(side.tokens[index]):
        index = side.tokens[index].head
    return index


def _skeleton(pair: Matching) -> Iterator[Score]:
    """The share of links between covered words in H's tree that T's tree lacks."""
    above = {index: _governor(pair.t, index) for index in pair.covering}
    kept = {}
    for index, cover in pair.covers.items():
        governor = pair.covers.get(_governor(pair.h, index))
        if cover.found and governor and governor.found:
            kept[index] = any(
                not {above[i] for i in lower}.isdisjoint(upper)
                for lower, upper in ((cover.found, governor.found), (governor.found, cover.found))
            )
    yield _share("tree links broken", kept)


def _names(pair: Matching) -> Iterator[Score]:
    covered = {index: bool(cover.found) for index, cover in pair.covers.items()}
    proper = {i: found for i, found in covered.items() if pair.h.tokens[i].pos == "PROPN"}
    yield _share("proper nouns uncovered", proper)
    entities = (
        [i for i in range(span.start, span.end) if i in covered] for span in pair.h.entities
    )
    missing = [i for words in entities if not any(covered[i] for i in words) for i in words]
    yield Score("an entity is missing", bool(missing), missing)


def _numbers(pair: Matching) -> Iterator[Score]:
    missing = [
        index
        for index, cover in pair.covers.items()
        if pair.h.tokens[index].pos == "NUM" and not cover.found
    ]
    yield Score("a number is missing", bool(missing), missing)


def _proximity(pair: Matching) -> Iterator[Score]:
    """The widest gap in T between the matches of two neighbouring words of H, on a log scale."""
    covered = [(index, cover.found) for index, cover in pair.covers.items() if cover.found]
    gaps = [(_gap(a, b), (first, second)) for (first, a), (second, b) in pairwise(covered)]
    gap, neighbours = max(gaps, default=(1, ()))
    yield Score("neighbours lie apart in T", math.log(max(gap, 1)) / 3, neighbours)


def _gap(firsts: list[int], seconds: list[int]) -> int:
    places = ((first, bisect_left(seconds, first)) for first in firsts)
    return min(
        abs(first - near) for first, at in places for near in seconds[max(at - 1, 0) : at + 1]
    )


def _negation(pair: Matching) -> Iterator[Score]:
    """Whether only one side is negated. In T, the negated word must cover a word of H."""
    used = pair.covering
    in_h = [index for index, role in enumerate(pair.h.roles) if role is Role.NEGATION]
    in_t = [index for index, role in enumerate(pair.t.roles) if role is Role.NEGATION]
    telling = [index for index in in_t if pair.t.tokens[index].head in used]
    one_sided = not in_t if in_h else bool(telling)
    yield Score("one side is negated", one_sided, in_h, telling)


def _qualifiers(pair: Matching) -> Iterator[Score]:
    return starmap(Score, qualifier_features(pair.source, pair.knowledge).items())


def _quantities(pair: Matching) -> Iterator[Score]:
    return starmap(Score, quantity_features(pair.source.text, pair.source.hypothesis).items())


class Measure(NamedTuple):
    scores: Callable[[Matching], Iterator[Score]]
    needs: Layer = Layer.LEMMAS


MEASURES: dict[Name, Measure] = {
    "words": Measure(_words),
    "lemmas": Measure(_lemmas),
    "relations": Measure(_relations),
    "similarity": Measure(_similarity),
    "triples": Measure(_triples, Layer.DEPENDENCIES),
    "tagged_triples": Measure(_tagged_triples, Layer.DEPENDENCIES),
    "skeleton": Measure(_skeleton, Layer.DEPENDENCIES),
    "names": Measure(_names, Layer.ENTITIES),
    "numbers": Measure(_numbers),
    "proximity": Measure(_proximity),
    "negation": Measure(_negation, Layer.DEPENDENCIES),
    "qualifiers": Measure(_qualifiers, Layer.DEPENDENCIES),
    "quantities": Measure(_quantities),
}
