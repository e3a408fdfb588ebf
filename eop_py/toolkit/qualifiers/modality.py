"""A permission or a piece of advice that the hypothesis turns into a duty."""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.qualifiers.matching import Match
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_OBLIGATIONS = Words("obligations")
_OPTIONS = Words("options")


def strengthened(match: Match, verb: int) -> Iterator[Cue]:
    """Yields the words of the text that the statement makes a duty: "[may] pay" to "must pay"."""
    h, t = match.statement.tree, match.tree
    if h.modal(match.statement.verb) in ("must", "can", "may") and h.is_negated(
        match.statement.verb
    ):
        yield from _exemptions(t, verb)
    if not h.has(_OBLIGATIONS, match.statement.tokens) or t.has(_OBLIGATIONS, match.sentence):
        return
    # "May not" and "may only" are duties already.
    if t.is_negative(verb) or "only" in map(t.word, match.sentence):
        return
    governors = [t.heads[verb]] if t.roles[verb] is Role.COMPLEMENT_CLAUSE else []
    for at in dict.fromkeys([*t.verb_group(verb), *governors, *t.core(verb)]):
        if t.tokens[at] in _OPTIONS and not h.has(_OPTIONS, match.statement.sentence):
            yield Cue(QualifierKind.MODALITY, range(at, at + 1))


def _exemptions(tree: Tree, verb: int) -> Iterator[Cue]:
    """Yields the words that lift a duty, as "need not" does. They do not forbid anything."""
    governor = tree.heads[verb]
    for at in range(max(verb - 3, 0), verb - 1):
        if tree.word(at) == "need" and tree.roles[at + 1] is Role.NEGATION:
            yield Cue(QualifierKind.MODALITY, range(at, at + 2))
            return
    if tree.roles[verb] is Role.COMPLEMENT_CLAUSE and tree.has(_OBLIGATIONS, [governor]):
        for negation in tree.children(governor, Role.NEGATION):
            yield Cue(QualifierKind.MODALITY, range(min(negation, governor), governor + 2))
