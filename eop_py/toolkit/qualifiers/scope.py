"""Which qualifiers have a word in their scope.

The walk goes up the tree for as long as the word is part of what is asserted. It stops at what a
sentence takes for granted: "Ann, who lives in Rome, may resign" does not doubt where Ann lives.
"""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS, VERBS
from eop_py.toolkit.qualifiers import conditions, hedges
from eop_py.toolkit.qualifiers.limits import limits
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import NOUNS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_FACTIVES = Words("factives")


def clause_of(tree: Tree, word: int) -> int:
    """The verb whose predicate the word is part of, or else the word itself."""
    at = word
    while tree.tokens[at].pos not in VERBS or tree.roles[at] in (Role.MODIFIER, Role.PREDICATIVE):
        head, role = tree.heads[at], tree.roles[at]
        if head < 0:
            return at
        describes = role in (Role.MODIFIER, Role.COMPOUND) and not tree.is_definite(head)
        completes = role in (Role.OBJECT, Role.PREDICATIVE, Role.ADVERBIAL, Role.CONJUNCT)
        small_clause = role is Role.COMPLEMENT_CLAUSE
        in_phrase = role is Role.PREPOSITION_OBJECT or (
            role is Role.PREPOSITION and tree.tokens[head].pos in VERBS
        )
        if not (describes or completes or small_clause or in_phrase):
            return word
        at = head
    return at


def cues_over(tree: Tree, word: int, sentence: range) -> list[Cue]:
    """Every qualifier of the statement that this word is the predicate of."""
    verb = clause_of(tree, word)
    cues = [*hedges.adjectives(tree, word), *hedges.governing_noun(tree, word)]
    found = conditions.conditions(tree, sentence)
    for condition in found:
        # A noun in a condition is presupposed: "if the launch fails" does not doubt the launch.
        if condition.supposed and word in condition.span and tree.tokens[word].pos not in NOUNS:
            kind = QualifierKind.QUESTION if condition.host < 0 else QualifierKind.CONDITION
            return [Cue(kind, condition.opening, supposed=True)]
    hosts: set[int] = set()
    cues += _climb(tree, verb, hosts)
    for condition in found:
        if condition.host in hosts and word not in condition.span:
            cues += conditions.parts(tree, condition)
    if any(tree.heads[host] < 0 for host in hosts):
        cues += filter(None, [conditions.question(tree, sentence)])
        cues += filter(None, [conditions.afterthought(tree, sentence)])
    return [cue for cue in cues if word not in cue.span or cue.kind is QualifierKind.QUESTION]


def _climb(tree: Tree, verb: int, hosts: set[int]) -> Iterator[Cue]:
    """Yield the cues on the way up, and add to `hosts` the verbs whose conditions apply."""
    at, shares_phrases = verb, True
    while True:
        hosts.update(tree.core(at))
        # In "We repair or replace it if it breaks", the condition is attached to the second verb.
        hosts.update(
            other
            for other in tree.children(at, Role.CONJUNCT)
            if not tree.children(other, *SUBJECTS, Role.AUXILIARY)
            and not tree.children(at, Role.OBJECT)
        )
        yield from hedges.modals(tree, at)
        yield from hedges.adverbs(tree, at)
        if shares_phrases:
            yield from limits(tree, at)
        while tree.roles[at] is Role.CONJUNCT and tree.is_finite(at):
            at = tree.heads[at]
        head, role = tree.heads[at], tree.roles[at]
        if role is Role.CONJUNCT:
            at, shares_phrases = head, False
            continue
        governor = _governor(tree, at)
        if governor is None or tree.tokens[governor] in _FACTIVES:
            return
        if cue := hedges.governing(tree, governor, at):
            yield cue
        if tree.is_finite(at) or tree.tokens[governor].pos in NOUNS:
            return
        at = clause_of(tree, governor)


def _governor(tree: Tree, verb: int) -> int | None:
    """The word whose complement this clause is."""
    head, role = tree.heads[verb], tree.roles[verb]
    if role is Role.COMPLEMENT_CLAUSE:
        return head
    if role is Role.PREPOSITION_OBJECT and tree.tokens[verb].pos in VERBS:
        takes_it = tree.word(head) in ("of", "to", "about", "with", "on", "for")
        return tree.heads[head] if takes_it and tree.heads[head] >= 0 else None
    if role is Role.RELATIVE_CLAUSE:
        # "A plan to sell" and "the rumour that it sold" have complements, not relative clauses.
        opening = tree.children(verb, Role.MARKER, Role.AUXILIARY)
        return head if any(tree.word(at) in ("to", "that") for at in opening) else None
    if head < 0:
        # "The shop, he claims, is closed."
        asides = tree.children(verb, Role.OTHER)
        return next((at for at in asides if tree.tokens[at].pos == "VERB"), None)
    return None
