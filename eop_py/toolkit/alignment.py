"""Aligns the words of two dependency trees, with knowledge deciding what counts as the same."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from eop_py.contracts.knowledge import Relation, RelationKind, Word
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Analysis
from eop_py.core.pairs import AnalysedPair
from eop_py.system.batching import batches
from eop_py.toolkit.arrays import Indices
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.tree_phrases import LinkedTrees, link_phrases
from eop_py.toolkit.trees import Node, Tree, dependency_tree
from eop_py.toolkit.zhang_shasha import Shapes, check_size, cost_cells, edit_scripts

Key = TypeVar("Key", bound=Hashable)

_BATCH_CELLS = 500_000


class Operation(StrEnum):
    """What an edit does to turn T's tree into H's."""

    MATCH = auto()
    REPLACE = auto()
    INSERT = auto()
    DELETE = auto()


class Comparison(NamedTuple):
    """What is known about a word of T and a word of H."""

    same_lemma: bool
    same_dep: bool
    relations: tuple[Relation, ...]


class Verdict(NamedTuple):
    """What pairing the two words means. Deleting one and inserting the other would cost 2."""

    operation: Operation
    cost: float
    relation: Relation | None = None


class Edit(NamedTuple):
    """One step of an edit script. An insertion has no `t`, and a deletion no `h`."""

    operation: Operation
    t: Node | None
    h: Node | None
    relation: Relation | None = None
    cost: float = 1
    phrases: tuple[Phrase, Phrase] | None = None
    """If `t` and `h` are paired as the heads of related phrases, those of T and of H."""


class Alignment(NamedTuple):
    """Two trees, and the cheapest edit script from `t` to `h`."""

    t: Tree
    h: Tree
    distance: float
    edits: list[Edit]
    links: list[tuple[Node, Node, tuple[Relation, ...]]]
    """Every relation that was found from a word of T to a word of H, paired or not.

    A phrase's relations are listed for each of its words.
    """


def tree_pairs(
    pairs: Sequence[AnalysedPair], build: Callable[[Analysis], Tree] = dependency_tree
) -> list[tuple[Tree, Tree]]:
    """Each pair's two trees, built once for each distinct text."""
    analyses = {pair.text: pair.t for pair in pairs} | {pair.hypothesis: pair.h for pair in pairs}
    trees = {text: build(analysis) for text, analysis in analyses.items()}
    return [(trees[pair.text], trees[pair.hypothesis]) for pair in pairs]


def align(
    trees: Sequence[tuple[Tree, Tree]],
    knowledge: Lexicon,
    judge: Callable[[Comparison], Verdict],
    *,
    across_deps: bool = False,
    analyses: Sequence[tuple[Analysis, Analysis]] = (),
) -> list[Alignment]:
    """Return the cheapest edit script from each T to its H, with costs from `judge`.

    Two words are looked up in `knowledge` only if their dependency relations agree, unless
    `across_deps`. Given the trees' `analyses`, phrases are looked up too. A phrase is paired by its
    head, and its other words then need no edit. Raises `EopError` if two trees are too large.
    """
    for t, h in trees:
        check_size(len(t), len(h))
    verdict = cache(judge)
    pairs: Iterable[LinkedTrees] = (LinkedTrees(t, h) for t, h in trees)
    if analyses and knowledge.has_phrases:
        pairs = link_phrases(trees, analyses, knowledge)
    return [
        alignment
        for batch in batches(pairs, _BATCH_CELLS, lambda pair: len(pair.t) * len(pair.h))
        for alignment in _align_batch(batch, knowledge, verdict, across_deps)
    ]


def _align_batch(
    pairs: Sequence[LinkedTrees],
    knowledge: Lexicon,
    judge: Callable[[Comparison], Verdict],
    across_deps: bool,
) -> Iterable[Alignment]:
    trees = [(t, h) for t, h, _ in pairs]
    sources = Shapes.of([[node.leftmost for node in t] for t, _ in trees])
    targets = Shapes.of([[node.leftmost for node in h] for _, h in trees])
    nodes = [node for side in (0, 1) for pair in trees for node in pair[side]]
    cell_starts, left, right = cost_cells(sources, targets)
    right += len(sources.leftmost)
    comparisons, kinds = _compare(nodes, left, right, knowledge, across_deps)
    verdicts = [judge(comparison) for comparison in comparisons]
    # A cell whose nodes are paired as the heads of phrases gets a kind of its own.
    phrases: dict[int, tuple[Phrase, Phrase]] = {}
    for number, pair in enumerate(pairs):
        own = kinds[cell_starts[number] : cell_starts[number + 1]]
        for cell, link in pair.cells():
            words = comparisons[own[cell]]
            verdict = judge(Comparison(False, words.same_dep, link.relations))
            if _is_better(verdict, verdicts[own[cell]], words):
                own[cell] = len(verdicts)
                phrases[len(verdicts)] = link.t, link.h
                comparisons.append(words)
                verdicts.append(verdict)
    scripts = edit_scripts(sources, targets, np.array([float(v.cost) for v in verdicts])[kinds])

    owner = np.repeat(np.arange(len(trees)), np.diff(scripts.starts))
    cells = cell_starts[owner] + scripts.source * np.diff(targets.starts)[owner] + scripts.target
    paired = kinds.take(cells, mode="clip")
    steps = list(zip(*(a.tolist() for a in (scripts.source, scripts.target, paired)), strict=True))
    linked = np.flatnonzero(np.array([bool(found.relations) for found in comparisons])[kinds])
    links = [
        (nodes[x], nodes[y], comparisons[kind].relations)
        for x, y, kind in zip(*(a[linked].tolist() for a in (left, right, kinds)), strict=True)
    ]
    step_starts, link_starts = scripts.starts.tolist(), linked.searchsorted(cell_starts).tolist()
    for number, (t, h, phrase_links) in enumerate(pairs):
        edits = [
            Edit(Operation.INSERT, None, h[y])
            if x < 0
            else Edit(Operation.DELETE, t[x], None)
            if y < 0
            else _pairing(verdicts[kind], t[x], h[y], phrases.get(kind))
            for x, y, kind in steps[step_starts[number] : step_starts[number + 1]]
        ]
        own_links = links[link_starts[number] : link_starts[number + 1]]
        distance = float(scripts.distances[number])
        if phrase_links:
            own_links += pairs[number].word_by_word()
            edits = _without_rest_of_phrases(edits)
            distance = sum(edit.cost for edit in edits)
        yield Alignment(t, h, distance, edits, own_links)


def _pairing(verdict: Verdict, t: Node, h: Node, phrases: tuple[Phrase, Phrase] | None) -> Edit:
    return Edit(verdict.operation, t, h, verdict.relation, verdict.cost, phrases)


def _is_better(phrases: Verdict, so_far: Verdict, heads: Comparison) -> bool:
    """Whether to pair two nodes as phrases.

    Equal heads need a preserving relation or an antonym.
    """
    if not (relation := phrases.relation):
        return False
    if so_far.relation:
        return phrases.cost <= so_far.cost
    return not heads.same_lemma or relation.preserving or relation.kind is RelationKind.ANTONYM


def _without_rest_of_phrases(edits: Sequence[Edit]) -> list[Edit]:
    """Removes the edits of the other words of two phrases whose heads are paired."""
    paired = {edit.phrases: edit for edit in edits if edit.phrases}
    t_done = {token for t, _ in paired for token in t.tokens}
    h_done = {token for _, h in paired for token in h.tokens}
    kept = []
    for edit in edits:
        if edit.phrases and paired[edit.phrases] is not edit:
            continue
        t = edit.t if edit.t and edit.t.token not in t_done else None
        h = edit.h if edit.h and edit.h.token not in h_done else None
        if edit.phrases or edit.operation is Operation.MATCH or (t, h) == (edit.t, edit.h):
            kept.append(edit)
        elif t or h:
            kept.append(Edit(Operation.DELETE if t else Operation.INSERT, t, h))
    return kept


def _compare(
    nodes: Sequence[Node], left: Indices, right: Indices, knowledge: Lexicon, across_deps: bool
) -> tuple[list[Comparison], Indices]:
    """The distinct comparisons, and which one each cell has."""
    lemma, _ = _numbered(node.lemma for node in nodes)
    dep, _ = _numbered(node.dep for node in nodes)
    same_lemma, same_dep = lemma[left] == lemma[right], dep[left] == dep[right]
    relation_sets: list[tuple[Relation, ...]] = [()]
    found = np.zeros(len(left), np.intp)
    if knowledge.resources:
        word, keys = _numbered((node.lemma, node.pos) for node in nodes)
        words = [Word(*key) for key in keys]
        asked = ~same_lemma & (same_dep | across_deps)
        word_pairs, which = np.unique(
            word[left[asked]] * len(words) + word[right[asked]], return_inverse=True
        )
        firsts, seconds = (part.tolist() for part in np.divmod(word_pairs, len(words)))
        answers = knowledge.relate(
            [(words[a], words[b]) for a, b in zip(firsts, seconds, strict=True)]
        )
        answer, relation_sets = _numbered([(), *answers])
        found[asked] = answer[1:][which]
    comparisons = [
        Comparison(lemmas, deps, relations)
        for relations in relation_sets
        for lemmas in (False, True)
        for deps in (False, True)
    ]
    return comparisons, found * 4 + same_lemma * 2 + same_dep


def _numbered(keys: Iterable[Key]) -> tuple[Indices, list[Key]]:
    """A number for each key, equal keys sharing one, and the key of each number."""
    numbers: dict[Key, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp), list(numbers)
