"""Terms: words normalised so that two texts can be compared."""

import re
import threading
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

_CHINESE_OR_JAPANESE = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(
    rf"\d+(?:[.,]\d+)*|[{_CHINESE_OR_JAPANESE}]|[^\W\d_{_CHINESE_OR_JAPANESE}]+(?:['\u2019][a-z]+)?"
)
_ACCENT = re.compile("[\u0300-\u036f]")
_CLITIC = re.compile(r"['\u2019][a-z]+$")
_STEMMERS = {"en": "english", "de": "german", "it": "italian", "fr": "french", "es": "spanish"}
_STEM_LENGTH = 6
"""How much of a word is kept in a language that has no stemmer."""


def _words(listed: str) -> list[str]:
    return listed.split()


_FUNCTION_WORDS = frozenset(
    _words("""a an the this that these those there here i me my we us our you your he him his she
    her it its they them their who whom whose which what when where why how be am is are was were
    been being have has had having do does did will would shall should can could may might must
    of in on at to for from by with as into onto about and or but nor so if than then also too
    very such some any other while not no s th st nd rd""")
)
_NUMBERS = _words("""zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty""")
_TENS = _words("thirty forty fifty sixty seventy eighty ninety")
_MONTHS = _words(
    "january february march april june july august september october november december"
)
_SAME_AS = (
    {word: str(number) for number, word in enumerate(_NUMBERS)}
    | {word: str(30 + 10 * place) for place, word in enumerate(_TENS)}
    | {month[:3]: month for month in _MONTHS}
    | {"sept": "september"}
)


def terms(text: str, language: str = "en") -> list[str]:
    """Return the words of `text` in order: in lower case, stemmed, and with numbers as digits."""
    return [_term(word, language) for word in _WORD.findall(_folded(text))]


def content_terms(text: str, language: str = "en") -> list[str]:
    """Return `terms(text)` without English function words such as "the" and "of"."""
    words = _WORD.findall(_folded(text))
    return [_term(word, language) for word in words if not _is_function_word(word)]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize(
        "NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text.lower()))
    )


@lru_cache(maxsize=1 << 16)
def _is_function_word(word: str) -> bool:
    return _CLITIC.sub("", word) in _FUNCTION_WORDS or word.endswith(("n't", "n\u2019t"))


@lru_cache(maxsize=1 << 16)
def _term(word: str, language: str) -> str:
    if word.endswith(("n't", "n\u2019t")):
        return "not"
    word = _CLITIC.sub("", word)
    word = _SAME_AS.get(word, word) if language == "en" else word
    if word[0].isdigit():
        return word.replace(",", "").removesuffix(".00").removesuffix(".0").lstrip("0") or "0"
    with _STEMMING:
        return _stemmer(language)(word)


_STEMMING = threading.Lock()  # a stemmer must not be called from two threads at once


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    if language not in _STEMMERS:
        return lambda word: word[:_STEM_LENGTH]
    import snowballstemmer  # slow to import

    return snowballstemmer.stemmer(_STEMMERS[language]).stemWord  # type: ignore[no-any-return]
