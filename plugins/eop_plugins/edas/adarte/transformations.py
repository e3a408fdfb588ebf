"""Which nodes match, what an edit costs, and the feature that it becomes (section 4)."""

from collections.abc import Sequence

from eop_plugins.edas.adarte.options import AdArteOptions
from eop_py import Analysis, Relation, RelationKind, Role
from eop_py.toolkit.alignment import Alignment, Comparison, Edit, Operation, Verdict
from eop_py.toolkit.trees import Node, Tree, dependency_tree

PRESERVING, NON_PRESERVING = "pe", "npe"

_UNRELATED = 1.1
_DISTANCES = {
    RelationKind.ANTONYM: 0.05,  # First, as rare senses can relate antonyms in other ways.
    RelationKind.SYNONYM: 0.1,
    RelationKind.HYPERNYM: 0.2,
    RelationKind.DERIVATION: 0.2,
    RelationKind.ENTAILMENT: 0.3,
    RelationKind.SIMILAR: 0.3,
    RelationKind.HYPONYM: 0.4,
    RelationKind.COHYPONYM: 0.6,
    RelationKind.RELATED: 0.8,
}

_NEGATIVE_PRONOUNS = {
    "en": {"nobody", "noone", "nothing", "none"},
    "de": {"niemand", "nichts", "keiner"},
    "it": {"nessuno", "niente", "nulla"},
}


def tree_of(options: AdArteOptions, analysis: Analysis) -> Tree:
    tree = dependency_tree(analysis, keep_punctuation=options.keep_punctuation)
    if not options.negative_pronouns:
        return tree
    negative = _NEGATIVE_PRONOUNS.get(analysis.language, ())
    return [
        node._replace(dep="neg", role=Role.NEGATION) if node.lemma in negative else node
        for node in tree
    ]


def closest(relations: Sequence[Relation]) -> Relation | None:
    if len(relations) < 2:
        return relations[0] if relations else None
    return min(relations, key=_closeness)


def _closeness(relation: Relation) -> tuple[float, int, float]:
    strength = relation.strength if relation.kind is RelationKind.RELATED else 1
    return _distance(relation), relation.depth, -strength


def _distance(relation: Relation) -> float:
    return _DISTANCES.get(relation.kind, 0.5)


def judge(options: AdArteOptions, words: Comparison) -> Verdict:
    """Words with a preserving relation match as if they were the same word (section 4.3)."""
    graded = options.costs == "graded"
    link = closest(words.relations) if graded else _first_preserving_or_antonym(words)
    same_word = words.same_lemma or (link is not None and link.preserving)
    matches = {
        "lemma_dep": same_word and words.same_dep,
        "lemma": same_word,
        "dep": words.same_dep,
    }[options.node_match]
    if graded:
        lexical = 0 if words.same_lemma else _distance(link) if link else _UNRELATED
        cost = lexical + (0 if words.same_dep else 0.5)
    else:
        cost = 0 if matches else 0.5 if words.same_dep else 1
    return Verdict(Operation.MATCH if matches else Operation.REPLACE, cost, link)


def _first_preserving_or_antonym(words: Comparison) -> Relation | None:
    """The first preserving relation or antonym. As in the paper, the dependencies must agree."""
    telling = (r for r in words.relations if r.preserving or r.kind is RelationKind.ANTONYM)
    return next(telling, None) if words.same_dep else None


def transformation(options: AdArteOptions, alignment: Alignment, edit: Edit) -> str:
    """The edit's feature name, such as "replace(nsubj, nsubj, npe)" (section 4.2)."""
    parts = [
        _node_name(options, tree, node)
        for tree, node in ((alignment.t, edit.t), (alignment.h, edit.h))
        if node
    ]
    if edit.relation and not edit.relation.preserving:
        parts.append(NON_PRESERVING)
    elif edit.relation and options.mark_links and edit.operation is Operation.MATCH:
        parts.append(PRESERVING)
    return f"{edit.operation}({', '.join(parts)})"


def _node_name(options: AdArteOptions, tree: Tree, node: Node) -> str:
    if options.form == "dep":
        return node.dep
    path = [node]
    while path[-1].parent >= 0:
        path.append(tree[path[-1].parent])
    name = "<".join(step.dep for step in path)
    return name if options.form == "path" else f"{name}:{node.lemma}/{node.tag}"
