"""Phrases that say when, where or for whom a statement holds.

"The pool is closed on Mondays" does not say that the pool is closed, but "Ann swam on Monday" says
that Ann swam. So whether a phrase is a limit depends on the statement as well as on the phrase.
"""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import SUBJECTS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_EXCEPTIONS = Words("exceptions")
_PREPOSITIONS = Words("limiting_prepositions")
_DEADLINES = Words("deadline_prepositions")
_ASIDES = Words("asides")
_REASONS = Words("reasons")
_RULES = Words("rules")
_POSSIBILITIES = Words("possibilities")
_RULES_WITH_TO = Words("rules_with_to")
_GOVERNED = Words("governed")
_GROUPS = Words("groups")
_TIMES = Words("recurring_times")
_REQUIREMENTS = Words("requirements")
_RESTRICTING = Words("restricting_adjectives")
_UNIVERSALS = Words("universals")


def states_rule(tree: Tree, verb: int) -> bool:
    """Whether the clause gives a price, a duty, a ban or an entitlement."""
    core = tree.core(verb)
    words = core + [at for w in core for at in tree.children(w, Role.MODIFIER, Role.ADVERBIAL)]
    if tree.is_event(verb):
        # A past state is limited as a present one is: "Entry was free for members".
        return tree.tokens[verb].lemma == "be" and any(
            tree.tokens[at].pos == "ADJ" and tree.tokens[at] in _RULES for at in core
        )
    return tree.modal(verb) == "must" or tree.has(_RULES, words)


def limits(tree: Tree, verb: int) -> Iterator[Cue]:
    """The phrases of this clause that limit it. Those that may not do so are weak."""
    for span in _phrases(tree, verb):
        only = "only" in (tree.word(span.start - 1), tree.word(span.start), tree.word(span.stop))
        start = span.start + (tree.word(span.start) == "only" and len(span) > 1)
        if _EXCEPTIONS.length_at(tree.tokens, start):
            yield Cue(QualifierKind.LIMIT, span)
        elif not (_is_aside(tree, start) or tree.has(_UNIVERSALS, span[:2])):
            phrase = range(start, span.stop)
            if _PREPOSITIONS.length_at(tree.tokens, start) or tree.has(_TIMES, phrase[-1:]):
                strong = (only and not tree.is_event(verb)) or _is_limit(tree, verb, phrase)
                yield Cue(QualifierKind.LIMIT, span, weak=not strong)


def _phrases(tree: Tree, verb: int) -> Iterator[range]:
    core = tree.core(verb)
    hosts = core + [at for word in core for at in tree.children(word, Role.ADVERBIAL)]
    for host in hosts:
        for at in tree.children(host, Role.PREPOSITION, Role.ADVERBIAL, Role.ADVERBIAL_CLAUSE):
            span = tree.span(at)
            is_clause = tree.roles[at] is Role.ADVERBIAL_CLAUSE
            if not is_clause or _EXCEPTIONS.length_at(tree.tokens, span.start):
                yield span
    for subject in tree.children(verb, *SUBJECTS):
        for at in tree.below(subject):
            if _EXCEPTIONS.length_at(tree.tokens, at) and at < verb:
                yield range(at, tree.span(subject).stop)
            elif tree.word(at) == "but" and tree.has(_UNIVERSALS, [subject]):
                yield range(at, max(tree.span(subject).stop, at + 1))


def _is_aside(tree: Tree, start: int) -> bool:
    if tree.has(_ASIDES, range(max(start - 1, 0), start + 1)):
        return True
    head = tree.heads[start]
    return head >= 0 and _GOVERNED.length_at([tree.tokens[head], tree.tokens[start]], 0) > 0


def _is_limit(tree: Tree, verb: int, phrase: range) -> bool:
    preposition, core, modal = tree.word(phrase.start), tree.core(verb), tree.modal(verb)
    objects = tree.children(phrase.start, Role.PREPOSITION_OBJECT)
    if preposition == "for" and tree.has(_REASONS, objects):
        return False
    if preposition == "to":
        return tree.has(_RULES_WITH_TO, core) and not tree.is_event(verb)
    if preposition in ("from", "through") and not any(_is_time(tree, at) for at in phrase):
        return False
    if states_rule(tree, verb):
        return True
    if tree.is_negated(verb):
        return not tree.is_event(verb) or preposition in (
            "until",
            "till",
            "without",
            "before",
            "on",
        )
    if tree.is_event(verb) or tree.is_imperative(verb):
        return False
    if preposition == "without" and modal in ("will", "would"):
        return True
    for_group = preposition == "for" and tree.has(_GROUPS, objects)
    restricted = tree.has(_RESTRICTING, phrase)
    timed = any(_is_time(tree, at) for at in phrase)
    if modal in ("can", "may") or tree.has(_POSSIBILITIES, core):
        required = preposition in ("with", "for", "on") and tree.has(_REQUIREMENTS, objects)
        return for_group or restricted or required or tree.has(_DEADLINES, phrase[:1]) or timed
    is_state = any(tree.tokens[at].pos == "ADJ" for at in core)
    return is_state and not modal and (for_group or restricted or timed)


def _is_time(tree: Tree, at: int) -> bool:
    return tree.tokens[at] in _TIMES or tree.word(at) in ("am", "pm", "a.m.", "p.m.")
