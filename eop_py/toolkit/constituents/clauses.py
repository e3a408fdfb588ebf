"""The phrases of a verb: VP, S and SBAR."""

from eop_py.core.roles import Role
from eop_py.toolkit.constituents.dependencies import COORDINATION, SUBJECTS, VERBAL
from eop_py.toolkit.constituents.projection import Projection

_COMPLEMENTS = (Role.OBJECT, Role.INDIRECT_OBJECT, Role.PREDICATIVE)
_NOT_FINITE = ("VB", "VBG", "VBN")


def clause(phrase: Projection) -> None:
    parse = phrase.parse
    conjuncts = phrase.waiting(Role.CONJUNCT)
    clauses = [conjunct for conjunct in conjuncts if parse.having(conjunct, *SUBJECTS)]
    inverted = not phrase.has(Role.EXPLETIVE) and any(
        subject > phrase.word for subject in phrase.waiting(*SUBJECTS)
    )
    _verb(phrase, inverted)
    _auxiliaries(phrase, [verb for verb in conjuncts if not clauses or verb < clauses[0]])

    openers = [dependent for dependent in phrase.left if _opens_clause(phrase, dependent)]
    if not openers and _is_reduced(phrase):
        return
    while phrase.left and not (openers and phrase.left[-1] == openers[-1]):
        phrase.take(phrase.left[-1])
    label = "SINV" if inverted and phrase.has(Role.COMPLEMENT_CLAUSE) else "S"
    if clauses:
        phrase.take_until(*COORDINATION)
        phrase.close(label)
    phrase.take_until()
    phrase.close(label)
    if openers or _lacks_its_opener(phrase):
        phrase.take_words()
        phrase.close("SBAR")


def _verb(phrase: Projection, inverted: bool) -> None:
    """The innermost phrase: the verb with what follows it."""
    pos = phrase.token.pos
    if pos == "AUX":
        for complement in phrase.waiting(Role.PREDICATIVE, Role.COMPLEMENT_CLAUSE)[:1]:
            phrase.headed_by(complement)
    # Where the verb comes last, as in German, its complements stand before it.
    while phrase.left and phrase.parse.roles[phrase.left[-1]] in _COMPLEMENTS:
        if phrase.forest.is_wh_phrase(phrase.left[-1]):
            break
        phrase.take(phrase.left[-1])
    phrase.take_until(*COORDINATION, *(SUBJECTS if inverted else ()))
    phrase.close("VP" if pos in VERBAL else "ADJP" if pos == "ADJ" else "NP")


def _auxiliaries(phrase: Projection, verbs: list[int]) -> None:
    """Add a VP for each auxiliary, and one for the `verbs` coordinated with this verb."""
    parse = phrase.parse
    subject = max((c for c in phrase.left if parse.roles[c] in SUBJECTS), default=-1)
    layers = [c for c in reversed(phrase.waiting(Role.AUXILIARY)) if subject < c < phrase.word]
    if verbs:
        same_form = parse.tokens[verbs[0]].tag == phrase.token.tag
        shares_them = same_form and not parse.having(verbs[0], Role.AUXILIARY)
        layers.insert(0 if shares_them else len(layers), verbs[-1])
    for dependent in layers:
        phrase.take(dependent)
        phrase.close("VP")


def _opens_clause(phrase: Projection, dependent: int) -> bool:
    return phrase.parse.roles[dependent] is Role.MARKER or (
        phrase.role is not Role.ROOT and phrase.forest.is_wh_phrase(dependent)
    )


def _is_infinitive(phrase: Projection) -> bool:
    auxiliaries = phrase.parse.having(phrase.word, Role.AUXILIARY)
    return any(phrase.parse.tokens[auxiliary].pos == "PART" for auxiliary in auxiliaries)


def _is_reduced(phrase: Projection) -> bool:
    """Whether this is a bare VP, with no clause around it."""
    if phrase.has(*SUBJECTS):
        return False
    if phrase.role is Role.RELATIVE_CLAUSE:
        return not _is_infinitive(phrase)
    if phrase.role is Role.COMPLEMENT_CLAUSE:
        return phrase.parent_pos == "AUX" and not phrase.has(Role.AUXILIARY)
    return phrase.role in (Role.CONJUNCT, Role.MODIFIER)


def _lacks_its_opener(phrase: Projection) -> bool:
    """Whether the clause has an omitted "that"."""
    if not phrase.has(*SUBJECTS):
        return False
    if phrase.role is Role.COMPLEMENT_CLAUSE and not phrase.precedes_parent:
        tensed = phrase.token.pos in VERBAL and phrase.token.tag not in _NOT_FINITE
        return not _is_infinitive(phrase) and (tensed or phrase.has(Role.AUXILIARY))
    return phrase.role is Role.RELATIVE_CLAUSE
