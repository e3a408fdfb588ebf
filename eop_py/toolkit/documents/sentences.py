"""Sentences, found without a parser."""

import re
from collections.abc import Iterator

import sentencex

from eop_py.core.explanation import Offsets

LONGEST_SENTENCE = 500
"""The most characters in a sentence. A longer one, as in unpunctuated speech, is split."""

_QUOTES = '"“”'
# sentencex never breaks inside quotation marks, and a quotation can be pages long.
_WITHOUT_QUOTES = str.maketrans(_QUOTES + "\r\n", " " * 5)
_MORE_ABBREVIATIONS = re.compile(r"\b(assoc|asst|approx|dept|incl|excl|govt|est)\.$", re.IGNORECASE)
_ORDINAL_OR_INITIAL = re.compile(r"(?<![^\s(])(?:\d\d?|[A-Za-z])\.$")  # as in German's "3. Oktober"
# sentencex takes these for abbreviations inside a sentence: "on 9 May. Ida will".
_FINAL_MONTH = re.compile(
    r"(?:\bMay|(?<=\d )(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec))(?=\.\s+[A-Z][a-z])"
)
_TIME_ZONE = re.compile(r"(?<=[ap]\.m\.) (?:[A-Z]{1,3}T|UTC|Eastern|Central|Mountain|Pacific)\b")
_LOWER_CASE_START = re.compile(r"[.!?] [a-z]")
_UPPER_CASE_START = re.compile(r"(?:^|[.!?] )[A-Z]")
_WEAK_BREAKS = [re.compile(rf".*{mark}", re.DOTALL) for mark in (r"[.!?;]\s", r"[,:]\s", r"\s")]


def split_sentences(
    text: str, language: str = "en", longest: int = LONGEST_SENTENCE
) -> list[Offsets]:
    """Return the start and end of each sentence of one paragraph, without surrounding spaces.

    The sentences cover all of `text` but the spaces between them. None has more than `longest`
    characters. `language` is an ISO 639 code.
    """
    capitalised = len(_UPPER_CASE_START.findall(text)) >= len(_LOWER_CASE_START.findall(text))
    abbreviations = _MORE_ABBREVIATIONS if language == "en" else _ORDINAL_OR_INITIAL
    ends: list[int] = []
    masked = _FINAL_MONTH.sub(lambda month: "X".ljust(len(month[0]), "x"), text)
    for sentence in sentencex.get_sentence_boundaries(language, masked.translate(_WITHOUT_QUOTES)):
        words = sentence["text"].strip()
        end = sentence["start_index"] + len(sentence["text"].rstrip())
        while end < len(text) and text[end] in _QUOTES:
            end += 1
        if not words:
            continue
        if ends and (
            (capitalised and words.split()[0].islower() and words[0].isalpha())
            or _TIME_ZONE.match(text, ends[-1])
            or abbreviations.search(text, max(0, ends[-1] - 8), ends[-1])
        ):
            ends.pop()
        ends.append(end)
    ends[-1:] = [len(text)]
    return [
        span
        for start, end in zip([0, *ends], ends, strict=False)
        for span in _divided(text, start, end, longest)
    ]


def _divided(text: str, start: int, end: int, longest: int) -> Iterator[Offsets]:
    while start < end:
        stop = min(end, start + longest)
        if stop < end:
            breaks = (mark.match(text, start + longest // 3, stop) for mark in _WEAK_BREAKS)
            stop = next((found.end() for found in breaks if found), stop)
        piece = text[start:stop]
        if piece.strip():
            yield stop - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop
