"""Checks that an entailment between two phrases carries over to the sentences around them.

The check walks from the phrase to the root of its sentence. Each dependency on the way must be
known to preserve entailment, or be governed by a trusted operator.
"""

from collections.abc import Sequence

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import (
    auxiliaries,
    is_event,
    path_to_root,
)
from eop_plugins.edas.natural_logic.noun_phrases import (
    Reference,
    phrase_head,
    preposition_of,
    reference,
)
from eop_plugins.edas.natural_logic.punctuation import is_set_off
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import (
    NOUNS,
    SUBJECTS,
    VERBS,
    Scope,
    clause_of,
    dependent,
    extent,
)

_TRUTH_WORDS = frozenset({"true", "false", "untrue", "case"})
_ASSERTING = frozenset({"although", "though", "whereas"})


def is_asserted(side: Wording, index: int, above: Sequence[Scope], neutral: bool) -> bool:
    """Whether each clause around the token is asserted, or is governed by one of the operators.

    The clause in "she hopes that [it rained]" is neither. `neutral` marks a step that only shows
    that H says more than T. Such a step also holds in reported speech.
    """
    analysis = side.analysis
    return all(
        _preserves_entailment(side, child, above, neutral)
        for child in path_to_root(analysis, index)
        if analysis.tokens[child].head >= 0
    )


def _preserves_entailment(side: Wording, child: int, above: Sequence[Scope], neutral: bool) -> bool:
    """Whether the dependency from `child` to its head preserves entailment."""
    analysis = side.analysis
    tokens, role = analysis.tokens, analysis.roles[child]
    head, phrase = tokens[child].head, extent(analysis, child)
    operators = {scope.operator.start for scope in above}
    governed = any(child in s.tokens and s.operator.start not in phrase for s in above)
    if role is Role.COMPLEMENT_CLAUSE:
        return _complement_preserves_entailment(analysis, child, above, governed, neutral)
    if role is Role.ADVERBIAL_CLAUSE:
        infinitive = tokens[phrase.start].tag == "TO"
        condition = phrase.start in operators and analysis.roles[phrase.start] is not Role.NEGATION
        # A concession is asserted, if the operator is inside it.
        if tokens[phrase.start].lemma in _ASSERTING:
            return bool(above) and not governed
        return condition or (bool(above) and infinitive and (governed or neutral))
    if role is Role.RELATIVE_CLAUSE:
        if is_set_off(side, phrase):
            return False
        # "Did not have the courage to" names no particular courage.
        if (
            governed
            and tokens[phrase.start].tag == "TO"
            and tokens[max(tokens[head].head, 0)].lemma == "have"
        ):
            return True
        if governed:
            return is_within_reach(analysis, head, above) and not may_be_specific(analysis, head)
        return reference(analysis, head) is Reference.INDEFINITE and (
            not above or is_event(analysis, clause_of(analysis, head))
        )
    if role is Role.PREPOSITION:
        apart = governed and is_set_off(side, phrase)
        return tokens[child].lemma not in vocabulary.UNGOVERNED and not apart
    if tokens[child].pos in VERBS and (role in SUBJECTS or role is Role.PREPOSITION_OBJECT):
        return governed
    return role is not Role.APPOSITION and (role is not Role.OTHER or governed)


def _complement_preserves_entailment(
    analysis: Analysis, child: int, above: Sequence[Scope], governed: bool, neutral: bool
) -> bool:
    """Whether a complement clause preserves entailment: "managed [to open the door]".

    `governed` says that the clause is in the scope of an operator outside it.
    """
    tokens = analysis.tokens
    head, phrase = tokens[child].head, extent(analysis, child)
    operators = {scope.operator.start for scope in above}
    # What someone "does not know" is still true, so the negation does not apply to it.
    if head in operators or (tokens[head].lemma in vocabulary.VERIDICAL and not governed):
        return True
    framed = any(token.lemma in _TRUTH_WORDS for token in tokens[head : phrase.start])
    if framed and tokens[head].lemma == "be":
        return True
    # An operator reaches into an infinitive or a gerund: "does not want to eat [raw] fish".
    if governed and dependent(analysis, child, SUBJECTS) is None:
        return True
    # An infinitive may hold the negation itself: "told us not to eat [raw] fish".
    if _is_infinitive(analysis, child) and any(
        s.operator.stop <= child and s.operator.start in phrase for s in above
    ):
        return True
    if tokens[head].lemma in vocabulary.FACTIVE and tokens[phrase.start].lemma == "that":
        return bool(above) and not governed
    return bool(above) and (neutral or tokens[head].lemma in vocabulary.NEGATED_ATTITUDES)


def _is_infinitive(analysis: Analysis, verb: int) -> bool:
    return any(analysis.tokens[child].tag == "TO" for child in analysis.children[verb])


def may_be_specific(analysis: Analysis, noun: int) -> bool:
    """Whether a described thing may be a particular one: "did not reply to a note sent today"."""
    did = any(
        auxiliary.word.lower() == "did"
        for auxiliary in auxiliaries(analysis, clause_of(analysis, noun))
    )
    return did and preposition_of(analysis, noun) is not None


def is_within_reach(analysis: Analysis, index: int, above: Sequence[Scope]) -> bool:
    """Whether the operators apply inside the word's phrase.

    In "did not see the tall man" they do not, because the phrase refers to a particular man.
    """
    noun = phrase_head(analysis, index)
    if analysis.tokens[noun].pos not in NOUNS:
        return True
    kind = reference(analysis, noun)
    if kind is Reference.NAME:
        return False
    if kind not in (Reference.DEFINITE, Reference.GROUP):
        return True
    # A quantifier ranges over its noun, and a condition over whatever fits its description.
    words = [analysis.tokens[scope.operator.start].lemma for scope in above]
    return words == ["if"] or any(_is_noun_of(analysis, noun, scope) for scope in above)


def _is_noun_of(analysis: Analysis, noun: int, scope: Scope) -> bool:
    """Whether the noun is the one that the operator quantifies: "all [dogs] in the park"."""
    if not (scope.restrictor and noun in scope.tokens):
        return False
    between = analysis.tokens[scope.operator.stop + 1 : noun]
    if between and between[0].lemma == "of" and analysis.tokens[scope.operator.stop].pos == "NUM":
        between = between[1:]  # "At most five of the guests."
    return all(
        token.pos not in ("ADP", "CCONJ", "SCONJ", "PRON", "AUX") or token.tag == "PRP$"
        for token in between
    )
