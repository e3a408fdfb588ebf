"""Constructions that are not plainly upward, though no operator word marks them."""

from collections.abc import Iterator

from eop_py.core.analysis import Analysis
from eop_py.core.roles import Role
from eop_py.toolkit.polarity.reach import Scope
from eop_py.toolkit.polarity.syntax import SPECIFIERS, SUBJECTS, dependent, extent

_PRESENT = frozenset({"VBZ", "VBP", "MD"})
_QUANTITIES = frozenset({"many", "several", "few", "most", "more", "lot", "much"})
_INVERTING = frozenset({"had", "should", "were"})


def unmarked_scopes(analysis: Analysis, marked: list[Scope]) -> Iterator[Scope]:
    tokens = analysis.tokens
    quantified = {scope.tokens.start for scope in marked if scope.restrictor}
    conditions = [scope.tokens for scope in marked if tokens[scope.operator.start].lemma == "if"]
    operators = {scope.operator.start for scope in marked}
    for subject in [index for index, role in enumerate(analysis.roles) if role in SUBJECTS]:
        own, head = range(subject, subject + 1), tokens[subject].head
        if head < 0:
            continue
        if tokens[subject].lemma == "it":
            yield Scope(own, _judged_act(analysis, head, operators), None)
        elif subject < head and _is_generic(analysis, subject):
            phrase = extent(analysis, subject)
            # "If dogs bark" means "if any do".
            if quantified.isdisjoint(phrase) and not any(subject in span for span in conditions):
                yield Scope(own, phrase, None, restrictor=True)
    if tokens and tokens[0].word.lower() in _INVERTING:
        # A condition without "if": "had he studied, he would have passed".
        comma = next((index for index, token in enumerate(tokens) if token.word == ","), 0)
        yield Scope(range(1), range(1, comma), None)


def _is_generic(analysis: Analysis, subject: int) -> bool:
    """Whether the subject is generic, as in "birds fly", which means neither some nor all."""
    token = analysis.tokens[subject]
    if token.pos in ("PROPN", "PRON", "NUM") and token.lemma != "those" and token.tag != "NNPS":
        return False
    if not _is_timeless(analysis, token.head):
        return False
    words = [word.lemma for word in analysis.tokens[extent(analysis, subject).start : subject + 1]]
    specified = dependent(analysis, subject, SPECIFIERS) is not None and words[0] not in ("a", "an")
    return not specified and _QUANTITIES.isdisjoint(words)


def _is_timeless(analysis: Analysis, verb: int) -> bool:
    tokens = analysis.tokens
    helper = dependent(analysis, verb, {Role.AUXILIARY, Role.COPULA})
    finite = verb if helper is None else helper
    if tokens[verb].tag == "VBG" or tokens[finite].tag not in _PRESENT:
        return False
    if (
        tokens[finite].lemma == "be"
        and finite + 1 < len(tokens)
        and tokens[finite + 1].pos == "ADP"
    ):
        return False  # "A dog is in the garden" is about here and now.
    return not any(tokens[child].word == "being" for child in analysis.children[verb])


def _judged_act(analysis: Analysis, clause: int, operators: set[int]) -> range:
    """The infinitive of "it is rude to talk loudly", unless an operator already governs it."""
    tokens = analysis.tokens
    copula = tokens[clause].lemma == "be" or dependent(analysis, clause, {Role.COPULA}) is not None
    rest = range(clause, extent(analysis, clause).stop if copula else clause)
    start = next((index for index in rest if tokens[index].tag == "TO"), rest.stop)
    governed = start - 1 in operators or (
        start - 2 in operators and tokens[start - 2].lemma == "too"
    )
    return range(start, start if governed else rest.stop)
