"""Qualifiers of the class that a statement is about: "opened items", "most birds", "members"."""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS
from eop_py.toolkit.qualifiers.limits import gives_reason, limits, states_rule
from eop_py.toolkit.qualifiers.matching import Match
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.statements import content
from eop_py.toolkit.qualifiers.tree import NOUNS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_UNIVERSALS = Words("universals")
_PARTIAL = Words("partial_quantifiers")
_GROUPS = Words("groups")
_AUDIENCES = Words("audiences")
_RESTRICTING = Words("restricting_adjectives")
_PLACING = Words("place_prepositions")
_ORDINALS = Words("ordinals")
_WHOLES = Words("wholes")
_BEFORE = (Role.MODIFIER, Role.COMPOUND)
_AFTER = (Role.PREPOSITION, Role.RELATIVE_CLAUSE, Role.MODIFIER)


def widened_nouns(match: Match, verb: int) -> Iterator[Cue]:
    """Yields what narrows a noun in the text where the statement generalises: "[opened] items"."""
    h, t = match.statement.tree, match.tree
    for noun in match.statement.words:
        if h.tokens[noun].pos not in NOUNS or len(match.links[noun]) != 1:
            continue
        (source,) = match.links[noun]
        if t.roles[source] in _BEFORE or _has_new_modifier(match, noun):
            continue
        if ranks := _ranks(h, noun) & _ranks(t, source):
            yield from _field_of_comparison(match, source, ranks)
        universal = _is_universal(h, noun)
        if universal or _is_generic(match, noun, source, verb):
            quantifier = _quantifier(t, source)
            # "Several" counts, so it leaves "students are absent" true.
            counts = quantifier and t.word(quantifier.start) == "several" and not universal
            if quantifier and not counts and not _quantifier(h, noun):
                yield Cue(QualifierKind.QUANTIFIER, quantifier)
            yield from _restrictions(match, source, verb)
        elif h.roles[noun] is Role.OBJECT and h.is_bare(noun) and _entitles(t, verb):
            # "You can buy fresh bread" says that you can buy bread, so most adjectives may go.
            yield from (
                cue for cue in _restrictions(match, source, verb) if _is_requirement(t, cue.span)
            )
        elif h.roles[noun] in SUBJECTS and h.is_definite(noun) and not _quantifier(h, noun):
            # "Most of the guests left" does not say that the guests left.
            quantifier = _quantifier(t, source)
            if quantifier and t.word(quantifier.stop) == "of":
                yield Cue(QualifierKind.QUANTIFIER, quantifier)
    yield from _dropped_group(match, verb)


def _entitles(tree: Tree, verb: int) -> bool:
    """Whether the clause permits something or states a rule: "you can return goods"."""
    permits = tree.modal(verb) in ("can", "may") or tree.tokens[verb].lemma == "accept"
    return not tree.is_event(verb) and (permits or states_rule(tree, verb))


def _is_requirement(tree: Tree, modifier: range) -> bool:
    """Whether the modifier sets a requirement: "unopened", "worth less than $20"."""
    first = tree.tokens[modifier.start]
    counted = len(modifier) > 1 and any(tree.tokens[at].pos == "NUM" for at in modifier)
    participle = first.word.endswith("ed") and (len(modifier) > 1 or first.word.startswith("un"))
    return first in _RESTRICTING or participle or (counted and first.lemma != "of")


def _has_new_modifier(match: Match, noun: int) -> bool:
    return any(at != noun and at in match.new_words for at in match.statement.tree.below(noun))


def _determiners(tree: Tree, noun: int) -> list[int]:
    """The noun's determiners and modifiers, with the quantifier of "all of the guests"."""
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
    """Whether a noun with no determiner stands for its whole class: "[dogs] are allowed"."""
    h, t, own = match.statement.tree, match.tree, match.statement.verb
    if h.tokens[noun].pos != "NOUN" or not h.is_bare(noun) or h.is_event(own) or t.is_event(verb):
        return False
    if t.is_definite(source) and not _quantifier(t, source):
        return False
    limited = any(source in cue.span and not cue.weak for cue in limits(t, verb))
    if h.roles[noun] in SUBJECTS or (h.heads[noun] < 0 and h.tokens[noun].tag == "NNS"):
        subject = t.subject(verb)
        partitive = subject is not None and subject in _determiners(t, source)
        is_topic = source == subject or partitive or t.heads[source] < 0
        if h.tokens[noun].lemma == "people" or not is_topic:
            return states_rule(t, verb) and (is_topic or limited or source in t.core(verb))
        return not _describes_scene(t, verb)
    if h.roles[noun] is Role.PREPOSITION_OBJECT:
        permitted = t.modal(verb) in ("can", "may", "must") and t.tokens[source] in _GROUPS
        return h.tokens[noun].tag == "NNS" and (limited or permitted)
    return h.roles[noun] is Role.OBJECT and h.is_negative(own)


def _describes_scene(tree: Tree, verb: int) -> bool:
    """Whether the clause is a caption and not a rule: "Small children play in a park"."""
    plain = len(tree.verb_group(verb)) == 1 and tree.tokens[verb].lemma not in ("be", "have", "get")
    placed = any(
        tree.tokens[at] in _PLACING and tree.word(at + 1) in ("a", "an", "the")
        for word in tree.core(verb)
        for at in tree.children(word, Role.PREPOSITION)
    )
    return plain and placed and not states_rule(tree, verb)


def _quantifier(tree: Tree, noun: int) -> range | None:
    """The noun's quantifier, if it covers only part of the class: "most", "almost all"."""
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
        if gives_reason(tree, span) and tree.roles[noun] is Role.OBJECT:
            continue
        if described or example or tree.tokens[at] in _PARTIAL or tree.tokens[at] in _UNIVERSALS:
            continue
        if content(tree, span) and ":" not in map(tree.word, span):
            yield Cue(QualifierKind.RESTRICTION, span)


def _dropped_group(match: Match, verb: int) -> Iterator[Cue]:
    """Yields a subject that the statement widens to people in general: "[Members] park free"."""
    h, t = match.statement.tree, match.tree
    subject, own = t.subject(verb), h.subject(match.statement.verb)
    if subject is None or own is None or t.is_event(verb) or t.tokens[subject].pos not in NOUNS:
        return
    span = t.span(subject)
    if any(at in span for linked in match.links.values() for at in linked):
        return
    only, modified = t.word(span.start) == "only", len(content(t, span)) > 1
    is_group = t.tokens[subject] in _GROUPS and (modified or t.tokens[subject] not in _AUDIENCES)
    is_class = modified and t.tokens[subject].tag == "NNS" and t.is_bare(subject)
    audience = h.tokens[own] in _AUDIENCES and not _has_new_modifier(match, own)
    if h.tokens[own] in _UNIVERSALS or (audience and _is_universal(h, own)):
        widened = only or is_group or is_class
    elif audience and h.is_bare(own):
        widened = only or ((is_group or is_class) and _entitles(t, verb))
    else:
        impersonal = h.word(own) == "you" or bool(match.links.get(own))
        widened = impersonal and (only or (is_group and states_rule(t, verb)))
    if widened:
        yield Cue(QualifierKind.RESTRICTION, span)


def _ranks(tree: Tree, noun: int) -> set[str]:
    """The noun's superlatives and ordinals."""
    modifiers = [at for word in tree.children(noun, Role.MODIFIER) for at in tree.below(word)]
    return {
        tree.word(at)
        for at in modifiers
        if tree.is_definite(noun)
        and (tree.tokens[at].tag in ("JJS", "RBS") or tree.tokens[at] in _ORDINALS)
    }


def _field_of_comparison(match: Match, noun: int, ranks: set[str]) -> Iterator[Cue]:
    """Yields what limits a superlative or an ordinal: "the first [Italian] woman in space"."""
    t = match.tree
    rank = min(at for at in t.below(noun) if t.word(at) in ranks)
    for at in t.children(noun, *_BEFORE, Role.PREPOSITION):
        span = t.span(at)
        narrows = rank < at < noun or t.word(at) in ("from", "in", "among")
        if narrows and not t.has(_WHOLES, span):
            yield Cue(QualifierKind.RESTRICTION, span)
    if rank and t.tokens[rank - 1] in _ORDINALS:
        yield Cue(QualifierKind.RESTRICTION, range(rank - 1, rank))
