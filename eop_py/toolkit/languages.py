"""Detects, with py3langid, whether a text is in the language that a component expects."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

__all__ = ["is_english_pair", "is_foreign", "may_be_foreign"]

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_LENGTH = 2000
_NO_LANGUAGE = "zxx"
# Common English words that are rare in other languages, unlike "a", "in", "no" or "was".
_ENGLISH_WORDS = re.compile(
    r"\b(the|and|with|without|that|this|these|those|there|they|their|you|your|she|his|it|its|who"
    r"|which|from|were|been|have|does|did|not|would|should|could|every|some|any|nobody|is \w+ing"
    r"|if|few|many|never|always|him|our|when|what|cannot|\w+n't|(?:is|was|has|of) an?)\b"
)
_WORDS_PER_ENGLISH_WORD = 8


def is_foreign(text: str, language: str = "en") -> bool:
    """Return whether `text` is almost certainly not in `language`, an ISO 639 code.

    It returns False when in doubt: for most texts of a few words, for names and numbers, and for a
    `language` that py3langid does not know. Only the first 2,000 characters are read.

    >>> is_foreign("Der Laden ist am Sonntag geschlossen."), is_foreign("Tom came.")
    (True, False)
    """
    expected, other = _probabilities(text, language)
    return other >= 0.3 and other > 300 * expected


def may_be_foreign(text: str, language: str = "en") -> bool:
    """Whether another language is clearly more probable than `language`, an ISO 639 code.

    Use it to guard rules that must not run on another language. It is true wherever `is_foreign`
    is, and also for most short foreign texts and a few short ones in `language`.
    """
    expected, other = _probabilities(text, language)
    return other >= 0.2 and other > 10 * expected


def is_english_pair(text: str, hypothesis: str) -> bool:
    """Return whether the pair is English enough for English rules to run on it.

    A short side is easily mistaken for another language, so the two sides are judged together. One
    side alone rules the pair out only if `is_foreign` is true of it.
    """
    together = f"{text[: _SAMPLE_LENGTH // 2]} {hypothesis}"
    return not (may_be_foreign(together) or is_foreign(text) or is_foreign(hypothesis))


def _probabilities(text: str, language: str) -> tuple[float, float]:
    """The probability of the language, and that of the most probable other one."""
    sample = text[:_SAMPLE_LENGTH]
    words = len(_WORD.findall(sample))
    # The model takes half a second to load, and plain English does not need it.
    english = len(_ENGLISH_WORDS.findall(sample.lower())) if language == "en" else 0
    if english * _WORDS_PER_ENGLISH_WORD >= words:
        return 1.0, 0.0
    ranked = dict(_identifier().rank(sample))
    ranked.pop(_NO_LANGUAGE)
    return ranked.pop(language, 1.0), max(ranked.values())


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
