"""Projects phrases, in the style of the Penn Treebank, from a dependency parse."""

from collections.abc import Callable

from eop_py.core.analysis import Analysis, Span
from eop_py.core.roles import Role
from eop_py.toolkit.constituents.clauses import clause
from eop_py.toolkit.constituents.dependencies import COORDINATION, SUBJECTS, VERBAL, reshape
from eop_py.toolkit.constituents.projection import Forest, Projection

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X")
_PREMODIFIERS = (
    Role.COMPOUND,
    Role.MODIFIER,
    Role.NUMBER,
    Role.DETERMINER,
    Role.POSSESSOR,
    Role.ADVERBIAL,
)
_NOUN_ROLES = (*SUBJECTS, Role.OBJECT, Role.PREPOSITION_OBJECT, Role.APPOSITION)
_BARE = (
    Role.PUNCTUATION,
    Role.AUXILIARY,
    Role.MARKER,
    Role.CASE,
    Role.COORDINATOR,
    Role.DETERMINER,
    Role.NEGATION,
)


def project(analysis: Analysis) -> tuple[Span, ...]:
    """Return the phrases for a dependency parse in pre-order, without part-of-speech nodes.

    They always nest, even where dependencies cross.
    """
    forest = Forest(reshape(analysis))
    for word in forest.parse.bottom_up:
        phrase = Projection(forest, word)
        _builder(phrase)(phrase)
        phrase.finish()
    return forest.in_pre_order()


def _builder(phrase: Projection) -> Callable[[Projection], None]:
    pos, role = phrase.token.pos, phrase.role
    if phrase.alone and (role in _BARE or pos in ("PUNCT", "SPACE")):
        return _nothing
    if role is Role.PARTICLE:
        return _particle
    if role in _PREMODIFIERS and phrase.parent_pos in _NOMINAL and phrase.precedes_parent:
        return _premodifier
    governs = role in (Role.PREPOSITION, Role.AGENT) or phrase.has(Role.PREPOSITION_OBJECT)
    if governs and pos not in _NOMINAL:
        return _prepositional
    if pos in VERBAL or phrase.has(*SUBJECTS):
        return clause
    if pos in _NOMINAL or phrase.has(Role.DETERMINER) or (role in _NOUN_ROLES and pos == "ADJ"):
        return _nominal
    return _modifier


def _nothing(phrase: Projection) -> None:
    pass


def _particle(phrase: Projection) -> None:
    phrase.close("PRT")


def _premodifier(phrase: Projection) -> None:
    """Most modifiers before a noun get no phrase of their own, as in the Penn Treebank."""
    if phrase.alone:
        return
    measure = phrase.role is Role.MODIFIER and phrase.has(Role.NUMBER)
    if phrase.role is Role.POSSESSOR:
        _nominal(phrase)
    elif phrase.token.pos == "NUM":
        phrase.close("QP")
    elif phrase.token.pos in ("ADJ", "VERB", "SYM") or measure:
        phrase.close("ADJP")
    else:
        phrase.absorb(phrase.waiting(Role.CONJUNCT))


def _nominal(phrase: Projection) -> None:
    amount = phrase.token.pos == "NUM" and phrase.has(Role.COMPOUND, Role.ADVERBIAL)
    phrase.take_left_but(Role.MARKER, Role.COORDINATOR)
    if amount:
        phrase.close("QP")
    phrase.take_adjacent_right(Role.CASE, Role.COMPOUND, Role.NUMBER)
    _flatten_single_words(phrase)
    label = "WHNP" if phrase.is_wh else "NP"
    phrase.close(label)
    if conjuncts := phrase.waiting(Role.CONJUNCT):
        if phrase.take_until(*COORDINATION):
            phrase.close(label)
        phrase.take(conjuncts[-1])
        phrase.close(label)
    if phrase.take_words():
        phrase.close(label)


def _prepositional(phrase: Projection) -> None:
    complements = phrase.waiting(Role.PREPOSITION_OBJECT, Role.PREPOSITION)
    if complements:
        phrase.headed_by(complements[0])
    fronted = phrase.precedes_parent and any(map(phrase.forest.is_wh_phrase, complements[:1]))
    _coordinated(phrase, "WHPP" if fronted else "PP")


def _modifier(phrase: Projection) -> None:
    if phrase.token.pos == "ADJ" or phrase.role is Role.PREDICATIVE:
        label = "ADVP" if phrase.role is Role.ADVERBIAL else "ADJP"
    else:
        label = "WHADVP" if phrase.is_wh else "ADVP"
    inside_another = phrase.parent_pos not in (*VERBAL, "NOUN", "")
    if phrase.alone and inside_another and phrase.role is not Role.CONJUNCT:
        return
    _flatten_single_words(phrase)
    _coordinated(phrase, label)


def _coordinated(phrase: Projection, label: str) -> None:
    phrase.take_left_but(Role.COORDINATOR)
    phrase.take_until(*COORDINATION)
    phrase.close(label)
    if phrase.take_words():
        phrase.close(label)


def _flatten_single_words(phrase: Projection) -> None:
    conjuncts = phrase.waiting(Role.CONJUNCT)
    if not any(phrase.parse.children[conjunct] for conjunct in conjuncts):
        phrase.absorb(conjuncts)
