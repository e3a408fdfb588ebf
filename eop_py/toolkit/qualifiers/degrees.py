"""Comparisons and alternatives, which also say less than the plain statement."""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.qualifiers.matching import Match
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import SUBJECTS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_COMPARING = Words("comparing")
_GRADABLE = Words("relative_adjectives")


def comparisons(match: Match, word: int) -> Iterator[Cue]:
    """To be "safer than surgery" or "cheap for London" is not to be safe or cheap."""
    h, t = match.statement.tree, match.tree
    if t.tokens[word].pos != "ADJ" or t.roles[word] is not Role.PREDICATIVE:
        return
    plain = [at for at in match.statement.predicates if word in match.links[at]]
    if not plain or h.tokens[plain[0]].tag != "JJ" or h.has(_COMPARING, match.statement.tokens):
        return
    for at in t.children(word, Role.PREPOSITION) + t.children(t.heads[word], Role.PREPOSITION):
        standard = t.word(at) == "for" and t.word(at + 1) in ("a", "an", "its", "his", "her")
        if t.word(at) == "than" or (standard and t.tokens[word] in _GRADABLE):
            yield Cue(QualifierKind.LIMIT, t.span(at))


def alternatives(match: Match, verb: int) -> Iterator[Cue]:
    """The rest of "Ann or Tom broke it". In a rule, "or" offers a choice, and each one is true."""
    h, t = match.statement.tree, match.tree
    if not (t.is_event(verb) or t.modal(verb) == "will") or t.is_negated(verb):
        return
    if "or" in map(h.word, match.statement.sentence):
        return
    phrases = t.children(verb, Role.PREPOSITION, Role.AGENT)
    objects = [at for phrase in phrases for at in t.children(phrase, Role.PREPOSITION_OBJECT)]
    for noun in t.children(verb, *SUBJECTS, Role.OBJECT, Role.PREDICATIVE) + objects:
        if sides := _sides_of_or(t, noun):
            left, right = sides
            if match.repeats([noun]) != match.repeats(t.children(noun, Role.CONJUNCT)):
                yield Cue(QualifierKind.HEDGE, right if match.repeats([noun]) else left)


def _sides_of_or(tree: Tree, noun: int) -> tuple[range, range] | None:
    """Each alternative with the "or". Plurals are left out, since some of each may be meant."""
    span = tree.span(noun)
    joints = [at for at in span if tree.word(at) == "or" and tree.word(at - 1) not in (",", "(")]
    joints = [at for at in joints if noun in (tree.heads[at], tree.heads[tree.heads[at]])]
    if not joints or tree.tokens[noun].tag not in ("NN", "NNP"):
        return None
    return range(span.start, joints[0] + 1), range(joints[0], span.stop)
