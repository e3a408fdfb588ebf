"""Qualifiers of the class that a statement is about: "opened items", "most birds", "members"."""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.qualifiers.limits import states_rule
from eop_py.toolkit.qualifiers.matching import Match
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.statements import content
from eop_py.toolkit.qualifiers.tree import NOUNS, SUBJECTS, VERBS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_UNIVERSALS = Words("universals")
_PARTIAL = Words("partial_quantifiers")
_GROUPS = Words("groups")
_AUDIENCES = Words("audiences")
_POSSIBILITIES = Words("possibilities")
_BEFORE = (Role.MODIFIER, Role.COMPOUND)
_AFTER = (Role.PREPOSITION, Role.RELATIVE_CLAUSE, Role.MODIFIER)


def widened_nouns(match: Match, verb: int) -> Iterator[Cue]:
    """What the text adds to the nouns of which the statement speaks in general."""
    h, t = match.statement.tree, match.tree
    for noun in match.statement.words:
        if h.tokens[noun].pos not in NOUNS or len(match.links[noun]) != 1:
            continue
        (source,) = match.links[noun]
        if t.roles[source] in _BEFORE or _has_new_modifier(match, noun):
            continue
        universal = _is_universal(h, noun)
        if universal or _is_generic(match, noun, source, verb):
            quantifier = _quantifier(t, source)
            if quantifier and not _quantifier(h, noun):
                yield Cue(QualifierKind.QUANTIFIER, quantifier)
            if universal or _is_rule(t, verb):
                yield from _restrictions(match, source, verb)
        elif h.roles[noun] in SUBJECTS and h.is_definite(noun) and not _quantifier(h, noun):
            # "Most of the guests left" does not say that the guests left.
            quantifier = _quantifier(t, source)
            if quantifier and t.word(quantifier.stop) == "of":
                yield Cue(QualifierKind.QUANTIFIER, quantifier)
    yield from _dropped_group(match, verb)


def _is_rule(tree: Tree, verb: int) -> bool:
    return not tree.is_event(verb)


def _has_new_modifier(match: Match, noun: int) -> bool:
    return any(at != noun and at in match.new_words for at in match.statement.tree.below(noun))


def _determiners(tree: Tree, noun: int) -> list[int]:
    """With the quantifier of "all of the guests"."""
    words = tree.children(noun, Role.DETERMINER, Role.MODIFIER, Role.NEGATION)
    preposition = tree.heads[noun]
    if tree.word(preposition) == "of" and tree.heads[preposition] >= 0:
        words.append(tree.heads[preposition])
    return words


def _is_universal(tree: Tree, noun: int) -> bool:
    return any(
        tree.tokens[at] in _UNIVERSALS and tree.word(at - 1) not in ("not", "almost", "nearly")
        for at in _determiners(tree, noun)
    ) or (tree.roles[noun] in SUBJECTS and "no" in map(tree.word, tree.children(noun)))


def _is_generic(match: Match, noun: int, source: int, verb: int) -> bool:
    """Whether a noun with no determiner stands for its whole class."""
    h, t, own_verb = match.statement.tree, match.tree, match.statement.verb
    if (
        not h.is_bare(noun)
        or h.is_event(own_verb)
        or t.is_event(verb)
        or (t.is_definite(source) and not _quantifier(t, source))
    ):
        return False
    if h.tokens[noun].pos != "NOUN" or match.statement.is_existential:
        return False
    if h.roles[noun] in SUBJECTS or h.heads[noun] < 0:
        return h.tokens[noun].lemma != "people" or states_rule(t, verb)
    if h.roles[noun] is Role.PREPOSITION_OBJECT:
        return h.tokens[noun].tag == "NNS" and states_rule(t, verb)
    return h.roles[noun] is Role.OBJECT and h.is_negative(own_verb)


def _quantifier(tree: Tree, noun: int) -> range | None:
    for at in _determiners(tree, noun):
        nearly_all = tree.tokens[at] in _UNIVERSALS and tree.word(at - 1) in ("almost", "nearly")
        if nearly_all or tree.tokens[at] in _PARTIAL:
            counted = tree.tokens[at - 1].pos == "NUM" and at > 0
            return range(at - (nearly_all or counted), at + 1)
    return None


def _restrictions(match: Match, noun: int, verb: int) -> Iterator[Cue]:
    tree = match.tree
    for at in tree.children(noun, *_BEFORE, *_AFTER):
        span = tree.span(at)
        if verb in span and span.start < verb:
            span = range(span.start, verb)
        # Commas set off a description, which does not narrow the class.
        described = at > noun and tree.word(span.start - 1) in (",", "(")
        example = tree.word(span.start) in ("such", "like", "including", "as")
        if described or example or tree.tokens[at] in _PARTIAL or tree.tokens[at] in _UNIVERSALS:
            continue
        if content(tree, span) and not match.repeats(span):
            yield Cue(QualifierKind.RESTRICTION, span)


def _dropped_group(match: Match, verb: int) -> Iterator[Cue]:
    """The subject of "Members park free", if the statement says it of nobody in particular."""
    h, t, subject = match.statement.tree, match.tree, match.tree.subject(verb)
    if subject is None or t.is_event(verb) or t.tokens[verb].pos not in VERBS:
        return
    span = t.span(subject)
    own = h.subject(match.statement.verb)
    if match.repeats(span) or own is None or t.tokens[subject].pos not in NOUNS:
        return
    everyone = h.tokens[own] in _UNIVERSALS or (
        _is_universal(h, own) and h.tokens[own] in _AUDIENCES
    )
    if _is_universal(t, subject) and len(content(t, span)) == 1 and not everyone:
        return
    only = t.word(span.start) == "only"
    special = t.tokens[subject] not in _AUDIENCES or len(content(t, span)) > 1
    if not (only or (special and t.tokens[subject] in _GROUPS)):
        return
    impersonal = h.word(own) == "you" or bool(match.links.get(own))
    if everyone or (impersonal and (only or states_rule(t, verb))):
        yield Cue(QualifierKind.RESTRICTION, span)
