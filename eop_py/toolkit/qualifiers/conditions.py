"""Conditional clauses and questions.

They are found by their opening words, because parsers often attach them wrongly.
"""

from collections.abc import Iterator
from typing import NamedTuple

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS, VERBS
from eop_py.toolkit.qualifiers.limits import states_rule
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_SUPPOSITIONS = Words("suppositions")
_TIMES = Words("time_conditions")
_CONCESSIONS = Words("concessions")
_ASKING = Words("asking")
_BACK_REFERENCES = Words("back_references")
_APPLYING = Words("applying")
_BREAKS = (",", ";", ":", "(", ")", "\u2014", "\u2013", "--", "but")


class Condition(NamedTuple):
    opening: range
    span: range
    host: int
    """The verb that the clause is a condition on, or -1 for an indirect question."""
    supposed: bool
    """Whether the clause may be false, as after "if" but not after "when"."""


def conditions(tree: Tree, sentence: range) -> list[Condition]:
    """The conditional clauses and indirect questions of a sentence."""
    found: list[Condition] = []
    for at in sentence:
        if found and at in found[-1].opening:
            continue
        if tree.has(_CONCESSIONS, range(max(at - 1, sentence.start), at + 1)):
            continue
        if condition := _condition_at(tree, at, sentence):
            found.append(condition)
    return found


def _condition_at(tree: Tree, at: int, sentence: range) -> Condition | None:
    """The condition or indirect question that opens at this token, if there is one."""
    word, head = tree.word(at), tree.heads[at]
    supposed = _supposition_length(tree, at, sentence)
    length = supposed or _TIMES.length_at(tree.tokens, at) or word == "whether"
    if not length:
        return None
    opening = range(at, at + length)
    span = _clause(tree, opening, sentence)
    asked = any(tree.tokens[before] in _ASKING for before in range(max(at - 2, 0), at))
    if word == "whether" or (word == "if" and asked and tree.word(at - 1) != ","):
        return Condition(opening, span, -1, True)
    host = _host(tree, span, sentence)
    if not supposed:
        # The parser often attaches the "when" or "where" of a rule to the noun before it.
        loose = tree.roles[head] is Role.RELATIVE_CLAUSE and tree.word(at - 1) != ","
        adverbial = tree.roles[head] is Role.ADVERBIAL_CLAUSE
        if head < at or not (adverbial or (loose and _where_means_if(tree, at, host))):
            return None
    if not supposed and not _depends_on_time(tree, host, opening):
        return None
    start = at - (tree.word(at - 1) == "only")
    # "As long as" may also mean "while", and then its clause is true.
    return Condition(opening, range(start, span.stop), host, bool(supposed) and word != "as")


def _where_means_if(tree: Tree, at: int, host: int) -> bool:
    """Whether "where" or "when" means "if", as in "we refund goods where they are faulty".

    The word must follow a bare noun, in a rule.
    """
    return (
        at > 0 and tree.is_bare(at - 1) and not tree.is_definite(at - 1) and states_rule(tree, host)
    )


def _supposition_length(tree: Tree, at: int, sentence: range) -> int:
    """How many tokens here open a supposition: 1 for "if", 2 for "provided that", 0 for none."""
    word, head = tree.word(at), tree.heads[at]
    if word in ("should", "had", "were") and at == sentence.start:
        return int(tree.word(sentence[-1]) != "?" and "," in map(tree.word, sentence))
    length = _SUPPOSITIONS.length_at(tree.tokens, at)
    if length and word.startswith(("provid", "assum", "suppos")):
        # These are also ordinary verbs. As conjunctions, a clause follows them.
        clause = _clause(tree, range(at, at + length), sentence)
        opens = word.endswith(("ing", "provided")) or at == sentence.start
        own_auxiliary = tree.word(at - 1) in ("is", "are", "be", "was", "were", "has", "have")
        finite = any(tree.tokens[i].tag in ("VBZ", "VBP", "MD") for i in clause[1:7])
        relative = any(tree.tokens[i].tag in ("WDT", "WP") for i in clause[2:7])
        return length if opens and finite and not own_auxiliary and not relative else 0
    return 0 if word == "in" and head >= 0 and tree.word(at + length) == "of" else length


def _clause(tree: Tree, opening: range, sentence: range) -> range:
    """From the opening words to the end of their clause, or failing that to the next comma."""
    verb = tree.heads[opening[-1]]
    if verb >= opening.stop and tree.roles[verb] is Role.ADVERBIAL_CLAUSE:
        return range(opening.start, max(tree.span(verb).stop, opening.stop))
    rest = range(opening.stop, sentence.stop)
    stop = next((at for at in rest if tree.word(at) in _BREAKS), sentence.stop)
    return tree.trimmed(range(opening.start, stop))


def _host(tree: Tree, span: range, sentence: range) -> int:
    """The verb that the clause in `span` is a condition on."""
    outside = [tree.heads[at] for at in span if tree.heads[at] not in span]
    host = next((at for at in outside if at >= 0 and tree.tokens[at].pos in VERBS), None)
    if host is not None:
        return host
    verbs = [at for at in sentence if at not in span and tree.tokens[at].pos in VERBS]
    before = [at for at in verbs if at < span.start]
    verb = before[-1] if before else verbs[0] if verbs else sentence.start
    return tree.heads[verb] if tree.roles[verb] is Role.AUXILIARY else verb


def _depends_on_time(tree: Tree, host: int, opening: range) -> bool:
    """Whether the time clause is a condition: "the door locks [when the alarm sounds]"."""
    word = tree.word(opening.start)
    if tree.word(opening.start - 1) == "only" and not tree.is_event(host):
        return True
    if word in ("until", "till") and tree.is_negated(host):
        return True
    if tree.is_event(host) or tree.is_imperative(host):
        return False
    if word in ("when", "whenever", "once", "as"):
        # "She will speak when she arrives" only dates an event.
        dated = tree.modal(host) == "will" and word != "once"
        return not dated or states_rule(tree, host)
    return states_rule(tree, host) or tree.is_negated(host) or tree.modal(host) in ("can", "may")


def parts(tree: Tree, condition: Condition) -> Iterator[Cue]:
    """One cue for each of the clauses that "and" joins in the condition."""
    start = condition.span.start
    for at in condition.span:
        joins_clauses = tree.word(at) == "and" and any(
            tree.tokens[other].pos in VERBS and other > at
            for other in tree.children(tree.heads[at], Role.CONJUNCT)
        )
        if joins_clauses and start < at < condition.span[-1]:
            yield Cue(QualifierKind.CONDITION, tree.trimmed(range(start, at)))
            start = at + 1
    yield Cue(QualifierKind.CONDITION, range(start, condition.span.stop))


def question(tree: Tree, sentence: range) -> Cue | None:
    """The cue for a yes-no question that ends the text, and so has no answer: "Is it free?"."""
    first = sentence.start
    if tree.word(sentence[-1]) != "?" or sentence.stop < len(tree.tokens):
        return None
    opens = tree.tokens[first].pos == "AUX" or tree.tokens[first].lemma in ("do", "have", "be")
    if opens and not tree.has(_ASKING, sentence[:3]) and tree.roles[first + 1] is not Role.NEGATION:
        return Cue(QualifierKind.QUESTION, sentence)
    return None


def afterthought(tree: Tree, sentence: range) -> Cue | None:
    """The limit that the next sentence puts on this one: "This applies only to members"."""
    following = tree.sentence_from.get(sentence.stop, range(0))
    for verb in following:
        if tree.heads[verb] >= 0:
            continue
        subject = [at for s in tree.children(verb, *SUBJECTS) for at in tree.below(s)]
        limiting = tree.is_negated(verb) or any(
            tree.word(at) in ("only", "if", "unless", "limited", "restricted") for at in following
        )
        if (
            limiting
            and tree.has(_BACK_REFERENCES, subject)
            and tree.has(_APPLYING, tree.core(verb))
        ):
            return Cue(QualifierKind.LIMIT, tree.trimmed(range(subject[-1] + 1, following.stop)))
    return None
