"""Comparisons, alternatives and totals, which also say less than the plain statement."""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS
from eop_py.toolkit.qualifiers.matching import Match
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_COMPARING = Words("comparing")
_OBLIGATIONS = Words("obligations")
_TOTALS = Words("totals")
_GRADABLE = Words("relative_adjectives")


def comparisons(match: Match, word: int) -> Iterator[Cue]:
    """Yields a dropped comparison: "safer [than surgery]" does not entail "safe"."""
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
    """Yields a dropped alternative: "Ann [or Tom] broke it".

    In an offer, "or" gives a choice and each alternative is true, so nothing is yielded.
    """
    h, t = match.statement.tree, match.tree
    own = set(map(h.word, match.statement.sentence))
    if "or" in own or t.is_negated(verb) or not _leaves_open(match, verb):
        return
    conjoined = "and" in own and "and" not in map(t.word, match.sentence)
    phrases = t.children(verb, Role.PREPOSITION, Role.AGENT)
    objects = [at for phrase in phrases for at in t.children(phrase, Role.PREPOSITION_OBJECT)]
    for noun in t.children(verb, *SUBJECTS, Role.OBJECT, Role.PREDICATIVE) + objects:
        if sides := _sides_of_or(t, noun):
            left, right = sides
            first, second = match.repeats([noun]), match.repeats(t.children(noun, Role.CONJUNCT))
            if first != second:
                yield Cue(QualifierKind.HEDGE, right if first else left)
            elif first and conjoined and not t.is_event(verb):
                yield Cue(QualifierKind.HEDGE, right[:1])


def _leaves_open(match: Match, verb: int) -> bool:
    """Whether only one alternative need hold, as in an event, a requirement or a diagnosis."""
    h, t, own = match.statement.tree, match.tree, match.statement.verb
    if t.is_event(verb) or t.modal(verb) == "will":
        return True
    subject = t.subject(verb)
    if subject is not None and t.word(t.span(subject).start) == "either":
        return t.tokens[verb].lemma in ("be", "have") or t.tokens[verb].tag == "VBN"
    return _requires(t, verb) and _requires(h, own)


def _requires(tree: Tree, verb: int) -> bool:
    group = tree.verb_group(verb)
    needs = tree.modal(verb) == "must" or tree.tokens[group[-1]].lemma == "need"
    return needs or tree.has(_OBLIGATIONS, group)


def totals(match: Match, verb: int) -> Iterator[Cue]:
    """Yields a dropped subject that shares a total: "Ann and [Tom] earn $900 between them"."""
    t, subject = match.tree, match.tree.subject(verb)
    counted = any(t.tokens[at].pos == "NUM" and match.repeats([at]) for at in t.clause(verb))
    if subject is None or not counted or not t.has(_TOTALS, match.sentence):
        return
    partners = [subject, *t.children(subject, Role.CONJUNCT)]
    dropped = [at for at in partners if not match.repeats([at])]
    if 0 < len(dropped) < len(partners):
        yield Cue(QualifierKind.RESTRICTION, range(dropped[0], dropped[0] + 1))


def _sides_of_or(tree: Tree, noun: int) -> tuple[range, range] | None:
    """Each alternative with the "or". Plurals are left out, since some of each may be meant."""
    span = tree.span(noun)
    joints = [at for at in span if tree.word(at) == "or" and tree.word(at - 1) not in (",", "(")]
    joints = [at for at in joints if noun in (tree.heads[at], tree.heads[tree.heads[at]])]
    if not joints or tree.tokens[noun].tag not in ("NN", "NNP"):
        return None
    return range(span.start, joints[0] + 1), range(joints[0], span.stop)
