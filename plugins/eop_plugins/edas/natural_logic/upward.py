"""The places with no operator above them where a broader phrase is known to be safe."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import (
    is_event,
    is_statement,
    offers_choice,
    path_to_root,
)
from eop_plugins.edas.natural_logic.noun_phrases import (
    Reference,
    phrase_head,
    preposition_of,
    reference,
)
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import NOUNS, SUBJECTS, VERBS, clause_of, extent

_COMPARING = frozenset({"JJR", "JJS", "RBR", "RBS"})
_IN_BOUNDS = frozenset({"least", "most", "more", "less"})
_ARGUMENTS = frozenset({Role.OBJECT, Role.INDIRECT_OBJECT, Role.PREDICATIVE})


def is_plainly_upward(side: Wording, host: int) -> bool:
    """Whether a broader phrase may stand here, in a place that no operator governs."""
    analysis = side.analysis
    tokens = analysis.tokens
    if offers_choice(analysis, host) or _compares(analysis):
        return False
    path = list(path_to_root(analysis, phrase_head(analysis, host)))
    return is_statement(analysis, path[-1]) and all(
        _is_upward_noun(analysis, index, nearest=index == path[0])
        if tokens[index].pos in NOUNS or tokens[index].pos == "NUM"
        else _is_upward_link(analysis, index, nearest=index == path[0])
        for index in path
    )


def _compares(analysis: Analysis) -> bool:
    """Whether the sentence has a comparative or superlative, other than a bound like "at least"."""
    tokens = analysis.tokens
    return any(
        token.word.lower() not in _IN_BOUNDS or tokens[token.head].tag in ("JJ", "RB")
        for token in tokens
        if token.tag in _COMPARING
    )


def _is_upward_link(analysis: Analysis, index: int, nearest: bool) -> bool:
    """Whether the phrase may be broadened below this word, which is not a noun."""
    token = analysis.tokens[index]
    # What follows an adjective limits it: "safe for small children".
    return token.pos in VERBS or token.pos == "ADP" or nearest


def _is_upward_noun(analysis: Analysis, noun: int, nearest: bool) -> bool:
    """Whether the noun may be broadened: yes in "a [dog] barked", no in "[dogs] need exercise"."""
    tokens, roles = analysis.tokens, analysis.roles
    kind = reference(analysis, noun)
    if kind in (Reference.OTHER, Reference.GROUP, Reference.NAME):
        return False
    if tokens[noun].lemma in vocabulary.MEASURES:
        return not nearest and tokens[noun].lemma == "lot"
    first = next((i for i in path_to_root(analysis, noun) if roles[i] is not Role.CONJUNCT), noun)
    clause = clause_of(analysis, first)
    # A participle on a noun ("a man wearing a hat") is as much an event as its main clause.
    if roles[clause] is Role.RELATIVE_CLAUSE and tokens[clause].tag == "VBG":
        event = is_event(analysis, clause_of(analysis, tokens[clause].head))
    else:
        event = is_event(analysis, clause)
    if (preposition := preposition_of(analysis, first)) is not None:
        word = tokens[preposition].lemma
        if word == "of":
            return preposition > 0 and tokens[preposition - 1].lemma in vocabulary.PORTIONS
        located = tokens[clause].lemma == "be" and preposition == clause + 1
        if located:
            return word in vocabulary.PLACE_PREPOSITIONS and kind is not Reference.BARE
        return event and word in vocabulary.EVENT_PREPOSITIONS and kind is not Reference.BARE
    if roles[first] in SUBJECTS:
        active = roles[first] is Role.SUBJECT
        if kind is Reference.BARE:
            return event and active and tokens[clause].lemma not in vocabulary.CHANGING
        # "A dog is in the garden" is about one dog, and "a dog needs exercise" about dogs.
        after = tokens[min(clause + 1, len(tokens) - 1)]
        located = tokens[clause].lemma == "be" and after.lemma in vocabulary.PLACE_PREPOSITIONS
        some = tokens[extent(analysis, noun).start].lemma in ("some", "several", "at")
        # "The black coffee was cold" is about one thing, and "the large size is free" is a rule.
        occasion = tokens[clause].lemma == "be" and tokens[clause].tag == "VBD"
        if occasion and nearest and kind is Reference.DEFINITE:
            return True
        return event or some or (located and kind is Reference.INDEFINITE)
    if roles[first] not in _ARGUMENTS and first != clause:
        return False
    existential = tokens[clause].lemma in vocabulary.EXISTENTIAL or first == clause
    if kind is Reference.DEFINITE:
        return event and roles[first] is not Role.PREDICATIVE
    return existential or (kind is Reference.INDEFINITE and event)
