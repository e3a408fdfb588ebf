"""The qualifiers of its evidence that a fact drops. Checkpoints do not notice these."""

import re
from collections.abc import Sequence

from eop_py.checking.facts import CaseReader, Fact
from eop_py.core.pairs import AnalysedPair, normalise
from eop_py.toolkit.documents import content_terms
from eop_py.toolkit.qualifiers import Qualifier, QualifierKind, dropped_qualifiers

_NAME_A_CASE = (QualifierKind.CONDITION, QualifierKind.LIMIT, QualifierKind.RESTRICTION)
_NEGATION = re.compile(r"(?i)\b(?:not|no|non|never|without|unless|except)\b|n['\u2019]t\b")
_OTHER_CASES = re.compile(r"(?i)\b(?:and|or|all|every\w*|any\w*|always|only)\b")


def find_dropped(facts: Sequence[Fact], reader: CaseReader) -> None:
    """Set `dropped` on each fact that has had a look."""
    if not (facts and reader.can_parse):
        return
    texts = [normalise(fact.looks[0].evidence.reading) for fact in facts]
    analyses = reader.parse([*texts, *(fact.statement for fact in facts)])
    for fact, text in zip(facts, texts, strict=True):
        pair = AnalysedPair(text, fact.statement, analyses[text], analyses[fact.statement])
        fact.dropped = [
            each for each in dropped_qualifiers(pair) if not _is_given(each, fact.question)
        ]


def _is_given(qualifier: Qualifier, question: str) -> bool:
    """Someone who says "I am a member" need not be told "for members"."""
    words = set(content_terms(qualifier.words))
    return (
        qualifier.kind in _NAME_A_CASE
        and bool(words)
        and words <= set(content_terms(question))
        and bool(_NEGATION.search(qualifier.words)) == bool(_NEGATION.search(question))
        and not _OTHER_CASES.search(question)
    )
