"""Which nodes match, what an edit costs, and the feature that it becomes (section 4)."""

from eop_plugins.adarte.options import AdArteOptions
from eop_py import Analysis, RelationKind, Role
from eop_py.toolkit.alignment import Alignment, Comparison, Edit, Operation, Verdict
from eop_py.toolkit.trees import Node, Tree, dependency_tree

PRESERVING, NON_PRESERVING = "pe", "npe"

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


def judge(options: AdArteOptions, words: Comparison) -> Verdict:
    """Words with a preserving relation match as if they were the same word (section 4.3)."""
    telling = (r for r in words.relations if r.preserving or r.kind is RelationKind.ANTONYM)
    link = next(telling, None)
    same_word = words.same_lemma or (link is not None and link.preserving)
    matches = {
        "lemma_dep": same_word and words.same_dep,
        "lemma": same_word,
        "dep": words.same_dep,
    }
    if matches[options.node_match]:
        return Verdict(Operation.MATCH, 0, link)
    return Verdict(Operation.REPLACE, 0.5 if words.same_dep else 1, link)


def transformation(options: AdArteOptions, alignment: Alignment, edit: Edit) -> str:
    """Such as "replace(nsubj, nsubj, npe)" (section 4.2)."""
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
