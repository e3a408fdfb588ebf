"""Finds where in the text a statement comes from, and which qualifiers it drops."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS, VERBS
from eop_py.toolkit.qualifiers.degrees import alternatives, comparisons, totals
from eop_py.toolkit.qualifiers.keeping import is_dropped
from eop_py.toolkit.qualifiers.limits import states_rule
from eop_py.toolkit.qualifiers.matching import Match
from eop_py.toolkit.qualifiers.modality import strengthened
from eop_py.toolkit.qualifiers.nouns import widened_nouns
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.scope import clause_of, cues_over
from eop_py.toolkit.qualifiers.statements import content
from eop_py.toolkit.qualifiers.tree import NOUNS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_RULES = Words("rules", "actions", "possibilities")
_OF_COMMITMENT = (QualifierKind.HEDGE, QualifierKind.ATTRIBUTION)
_MIN_OVERLAP = 0.75
_SHORT_STATEMENT = 5
"""A statement of at most this many content words may be reworded more freely."""
_MIN_SHORT_OVERLAP = 0.5
_MAX_UNUSED_WORDS = 3
"""A reworded statement must restate its clause, and not only pick a detail from it."""
_RIVAL_MARGIN = 0.25
"""An unqualified sentence supports a statement if its overlap is within this of the best."""


class Source(NamedTuple):
    """A place in the text that may be where a statement comes from."""

    match: Match
    dropped: list[Cue]
    same_predicate: bool = False
    pronouns: int = 0


def qualified_source(matches: Iterable[Match]) -> Source | None:
    """The best source, if it matches well enough and every close rival is qualified too."""
    sources = [source for match in matches for source in _sources(match)]
    if not sources:
        return None
    best = max(sources, key=lambda source: (source.match.overlap, source.same_predicate))
    words, overlap = len(best.match.statement.words), best.match.overlap
    if overlap < (_MIN_SHORT_OVERLAP if words <= _SHORT_STATEMENT else _MIN_OVERLAP):
        return None
    for source in sources:
        margin = _RIVAL_MARGIN if source.same_predicate else 0
        # Each pronoun may stand for a word of the statement.
        margin += source.pronouns / words
        if not source.dropped and source.match.overlap >= overlap - margin:
            return None
    return best


def _sources(match: Match) -> Iterator[Source]:
    statement, t = match.statement, match.tree
    predicate = next((at for at in statement.predicates if match.links[at]), None)
    if predicate is None:
        yield _reworded_source(match)
        return
    h = statement.tree
    for word in _nearest(match, match.links[predicate]):
        known = t.tokens[word].pos in NOUNS and t.is_definite(word)
        if known and h.tokens[predicate].pos == "VERB" and not states_rule(t, clause_of(t, word)):
            # "May investigate the killing" takes it for granted that someone was killed.
            yield Source(match, [], True)
            continue
        exists = h.tokens[statement.verb].lemma in ("be", "have")
        anchor = word if exists else _predicate_of_rule(t, word)
        verb = clause_of(t, anchor)
        if t.is_negative(verb) == h.is_negative(statement.verb):
            yield Source(match, _dropped(match, anchor), True, _pronouns(t, verb))


def _pronouns(tree: Tree, verb: int) -> int:
    arguments = [*tree.core(verb), *tree.children(verb, *SUBJECTS)]
    return sum(
        tree.word(at) in ("he", "she", "it", "they", "him", "her", "them") for at in arguments
    )


def _reworded_source(match: Match) -> Source:
    verb = _verb_of_shared_words(match)
    if verb is None or _unused_words(match, verb) > _MAX_UNUSED_WORDS:
        return Source(match, [])
    h = match.statement.tree
    subject = h.subject(match.statement.verb)
    about = h.below(subject) if subject is not None else []
    dropped = [cue for cue in _dropped(match, verb) if not cue.supposed]
    if all(at in about for at in match.statement.words if match.links[at]):
        # With only the subject shared, the statement may be about the hedge: "made a threat".
        dropped = [cue for cue in dropped if cue.kind not in _OF_COMMITMENT]
    return Source(match, dropped)


def _dropped(match: Match, anchor: int) -> list[Cue]:
    """The qualifiers that the statement drops, if this word of the text is its predicate."""
    verb = clause_of(match.tree, anchor)
    cues = [
        *cues_over(match.tree, anchor, match.sentence),
        *widened_nouns(match, verb),
        *comparisons(match, anchor),
        *alternatives(match, verb),
        *totals(match, verb),
    ]
    return list(strengthened(match, verb)) or [cue for cue in cues if is_dropped(cue, match, verb)]


def _predicate_of_rule(tree: Tree, word: int) -> int:
    """The rule's verb if the word is its subject, as in "[Smoking] is allowed". Else the word."""
    head = tree.heads[word]
    if tree.roles[word] not in SUBJECTS or tree.is_definite(word):
        return word
    return head if tree.has(_RULES, tree.core(head)) else word


def _unused_words(match: Match, verb: int) -> int:
    """How many words of the clause are neither in the statement nor in a qualifier."""
    used = {at for linked in match.links.values() for at in linked}
    cues = cues_over(match.tree, verb, match.sentence)
    used.update(at for cue in cues if not cue.weak for at in cue.span)
    return len(set(content(match.tree, match.tree.clause(verb))) - used)


def _nearest(match: Match, anchors: list[int]) -> list[int]:
    """Of several uses of the predicate, those whose clause shares most with the statement."""
    t = match.tree

    def shared(anchor: int) -> int:
        verb = clause_of(t, anchor)
        clause = set(t.clause(verb))
        found = sum(not clause.isdisjoint(linked) for linked in match.links.values())
        return min(found + _pronouns(t, verb), len(match.links) - len(match.new_words))

    most = max(map(shared, anchors))
    return [anchor for anchor in anchors if shared(anchor) == most]


def _verb_of_shared_words(match: Match) -> int | None:
    """For a reworded predicate, the verb of the one clause that has all the shared words."""
    statement, t = match.statement, match.tree
    h, verb = statement.tree, statement.verb
    describes = h.tokens[verb].lemma in ("be", "have") and not any(
        h.tokens[at].pos == "ADJ" for at in h.core(verb)
    )
    if describes or not statement.predicates:
        return None
    verbs = set()
    for at in (at for word in statement.words for at in match.links[word]):
        while t.heads[at] >= 0 and (t.tokens[at].pos not in VERBS or t.roles[at] is Role.MODIFIER):
            at = t.heads[at]
        verbs.add(at)
    # The subject of "plans to sell" is the subject of "sell".
    inner = {
        at
        for outer in verbs
        for at in t.core(outer)
        if at != outer and t.tokens[at].pos in VERBS and not t.children(at, *SUBJECTS)
    }
    verbs = {at for at in verbs if inner.isdisjoint(t.core(at)[1:])} | inner
    return verbs.pop() if len(verbs) == 1 else None
