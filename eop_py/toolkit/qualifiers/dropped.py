"""Compares each statement of the hypothesis with the places in the text that make it."""

from collections.abc import Iterator
from typing import NamedTuple

from eop_py.contracts.lexicon import Lexicon
from eop_py.core.pairs import AnalysedPair
from eop_py.core.roles import Role
from eop_py.toolkit.qualifiers.keeping import is_dropped
from eop_py.toolkit.qualifiers.matching import MAX_SENTENCE_TOKENS, Match, Matcher
from eop_py.toolkit.qualifiers.modality import strengthened
from eop_py.toolkit.qualifiers.nouns import widened_nouns
from eop_py.toolkit.qualifiers.qualifier import Cue, Qualifier
from eop_py.toolkit.qualifiers.scope import clause_of, cues_over
from eop_py.toolkit.qualifiers.statements import statements
from eop_py.toolkit.qualifiers.tree import SUBJECTS, VERBS, Tree

_MIN_OVERLAP = 0.75
_SHORT_STATEMENT = 5
"""A statement of at most this many content words may be reworded more freely."""
_MAX_NEW_WORDS = 2
_RIVAL_MARGIN = 0.25
"""An unqualified sentence clears a statement if its overlap is within this of the best."""


class _Source(NamedTuple):
    """A place in the text that may be where a statement comes from."""

    match: Match
    dropped: list[Cue]
    same_predicate: bool


def dropped_qualifiers(pair: AnalysedPair, knowledge: Lexicon | None = None) -> list[Qualifier]:
    """Return the qualifiers of the text that the hypothesis drops, in the order of the text.

    The pair needs sentences, lemmas and dependencies. `knowledge` helps to match reworded
    statements. The list is empty if the text also makes the statement without a qualifier, if the
    hypothesis keeps the qualifier in other words, or if the analysis is not of English. An empty
    list does not mean that the hypothesis is entailed. It raises nothing.
    """
    if pair.t.language != "en" or not (pair.t.tokens and pair.h.tokens):
        return []
    t, h = Tree(pair.t), Tree(pair.h)
    matcher = Matcher(t, knowledge)
    found: dict[range, Qualifier] = {}
    for sentence in h.sentences:
        for statement in statements(h, sentence) if len(sentence) <= MAX_SENTENCE_TOKENS else ():
            sources = [each for match in matcher.matches(statement) for each in _sources(match)]
            if source := _qualified_source(sources):
                for cue in source.dropped:
                    found.setdefault(cue.span, _qualifier(pair, cue, source.match))
    outermost = [span for span in found if not any(_is_inside(span, other) for other in found)]
    return [found[span] for span in sorted(outermost, key=lambda span: span.start)]


def _is_inside(span: range, other: range) -> bool:
    return span != other and span.start in other and span[-1] in other


def _qualified_source(sources: list[_Source]) -> _Source | None:
    """The nearest source, if it is near enough and every rival to it is qualified too."""
    if not sources:
        return None
    best = max(sources, key=lambda source: (source.match.overlap, source.same_predicate))
    words, overlap = len(best.match.statement.words), best.match.overlap
    reworded = words <= _SHORT_STATEMENT and round(words * (1 - overlap)) <= _MAX_NEW_WORDS
    if overlap < _MIN_OVERLAP and not (reworded and overlap > 0):
        return None
    for source in sources:
        margin = _RIVAL_MARGIN if source.same_predicate else 0
        if not source.dropped and source.match.overlap >= overlap - margin:
            return None
    return best


def _sources(match: Match) -> Iterator[_Source]:
    statement, t = match.statement, match.tree
    shared = [match.links[at] for at in statement.predicates if match.links[at]]
    anchors = _nearest(match, shared[0]) if shared else _verbs_of_shared_words(match)
    if not anchors:
        yield _Source(match, [], False)
    for anchor in anchors:
        verb = clause_of(t, anchor)
        if shared and t.is_negative(verb) != statement.tree.is_negative(statement.verb):
            continue
        cues = [*cues_over(t, anchor, match.sentence), *widened_nouns(match, verb)]
        dropped = list(strengthened(match, verb)) or [
            cue for cue in cues if is_dropped(cue, match, verb)
        ]
        yield _Source(match, dropped, bool(shared))


def _nearest(match: Match, anchors: list[int]) -> list[int]:
    """Of several uses of the predicate, those whose clause shares most with the statement."""
    t = match.tree

    def shared(anchor: int) -> int:
        verb = clause_of(t, anchor)
        subject = t.subject(verb)
        clause = {*t.below(verb, (Role.CONJUNCT,)), *(() if subject is None else t.below(subject))}
        return sum(not clause.isdisjoint(linked) for linked in match.links.values())

    most = max(map(shared, anchors))
    return [anchor for anchor in anchors if shared(anchor) == most]


def _verbs_of_shared_words(match: Match) -> list[int]:
    """Where the predicate is reworded, the one clause that has all the shared words, if any."""
    statement, t = match.statement, match.tree
    h, verb = statement.tree, statement.verb
    describes = h.tokens[verb].lemma in ("be", "have") and not any(
        h.tokens[at].pos == "ADJ" for at in h.core(verb)
    )
    if describes or not statement.predicates:
        return []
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
    return list(verbs) if len(verbs) == 1 else []


def _qualifier(pair: AnalysedPair, cue: Cue, match: Match) -> Qualifier:
    start, end = pair.t.tokens[cue.span.start].start, pair.t.tokens[cue.span[-1]].end
    tokens = match.statement.tokens
    clause = match.statement.tree.trimmed(range(tokens[0], tokens[-1] + 1))
    statement = pair.h.tokens[clause.start].start, pair.h.tokens[clause[-1]].end
    return Qualifier(cue.kind, pair.text[start:end], start, end, statement, match.overlap)
