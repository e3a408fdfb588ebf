"""Finds sentences without a parser. A missed break costs little, so it breaks only when sure."""

import re

Offsets = tuple[int, int]

_END = re.compile(r"""[.!?…؟।]['"’”»«“)\]]*(?= )|[。！？][」』”]?(?=.)""")  # noqa: RUF001
_ABBREVIATION = re.compile(
    r"(?<![\w'’])([^\W\d]|\d\d?|mrs?|ms|dr|prof|st|mt|jr|sr|gen|gov|sen|rep|lt|col|sgt|rev"  # noqa: RUF001
    r"|inc|corp|co|ltd|vs|bzw|ca|nr|sig|dott)\.$",
    re.IGNORECASE,
)


def sentences(text: str) -> list[Offsets]:
    """Where each sentence of a normalised text starts and ends."""
    capitalised = not text.islower()
    found, start = [], 0
    for match in _END.finditer(text):
        end = match.end()
        following = end + (text[end] == " ")
        first = text[following : following + 1]
        runs_on = first.isdigit() or (capitalised and first.islower())
        if not (runs_on or _ABBREVIATION.search(text, max(0, end - 5), end)):
            found.append((start, end))
            start = following
    return [*found, (start, len(text))]
