"""Finds the qualifiers that a fact drops from its evidence, which NLI checkpoints miss."""

import re
from collections.abc import Sequence

from eop_py.checking.facts import CaseReader, Fact
from eop_py.core.pairs import AnalysedPair, normalise
from eop_py.toolkit.documents import content_terms
from eop_py.toolkit.qualifiers import Qualifier, QualifierKind, dropped_qualifiers

_CONDITIONAL_KINDS = (QualifierKind.CONDITION, QualifierKind.LIMIT, QualifierKind.RESTRICTION)
_NEGATION = re.compile(r"(?i)\b(?:not|no|non|never|without|unless|except)\b|n['\u2019]t\b")
_ASKS_ABOUT_MORE = re.compile(r"(?i)\b(?:and|or|all|every\w*|any\w*|always|only)\b")


def find_dropped(facts: Sequence[Fact], reader: CaseReader) -> None:
    """Set `dropped` on each fact that has had a look."""
    if not (facts and reader.can_parse):
        return
    texts = [normalise(fact.looks[0].evidence.reading) for fact in facts]
    analyses = reader.parse([*texts, *(fact.statement for fact in facts)])
    for fact, text in zip(facts, texts, strict=True):
        pair = AnalysedPair(text, fact.statement, analyses[text], analyses[fact.statement])
        fact.dropped = [
            each
            for each in dropped_qualifiers(pair)
            if not (_is_given(each, fact.question) or _is_kept_nearby(each, fact))
        ]


def _is_kept_nearby(qualifier: Qualifier, fact: Fact) -> bool:
    """Whether the rest of the claim, or the next one, gives the qualifier."""
    words = set(content_terms(qualifier.words))
    nearby = set(content_terms(fact.nearby))
    figures = {word for word in words if word[0].isdigit()}
    return (
        qualifier.kind in _CONDITIONAL_KINDS
        and figures <= nearby
        and 2 * len(words & nearby) > len(words)
    )


def _is_given(qualifier: Qualifier, question: str) -> bool:
    """Whether the question meets the qualifier, as "I am a member" meets "for members"."""
    words = set(content_terms(qualifier.words))
    return (
        qualifier.kind in _CONDITIONAL_KINDS
        and bool(words)
        and words <= set(content_terms(question))
        and bool(_NEGATION.search(qualifier.words)) == bool(_NEGATION.search(question))
        and not _ASKS_ABOUT_MORE.search(question)
    )
