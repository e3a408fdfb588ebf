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
            each for each in dropped_qualifiers(pair) if not _is_accounted_for(each, fact)
        ]


def _is_accounted_for(qualifier: Qualifier, fact: Fact) -> bool:
    """Whether the answer gives the qualifier beside the fact, or the question meets it.

    "I am a member" meets "for members".
    """
    if qualifier.kind not in _CONDITIONAL_KINDS:
        return False
    is_met = (
        _repeats(fact.question, qualifier.words)
        and bool(_NEGATION.search(qualifier.words)) == bool(_NEGATION.search(fact.question))
        and not _ASKS_ABOUT_MORE.search(fact.question)
    )
    return is_met or _repeats(fact.nearby, qualifier.words)


def _repeats(text: str, phrase: str) -> bool:
    """Whether the text has all of the phrase's figures, and over two thirds of its words."""
    words = set(content_terms(phrase))
    lacking = words.difference(content_terms(text))
    return 3 * len(lacking) < len(words) and not any(word[0].isdigit() for word in lacking)
