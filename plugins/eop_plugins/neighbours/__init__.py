"""The ways to find the texts that are most like another."""

from eop_py import Plugin

NEIGHBOURS = [
    Plugin(
        "neighbours",
        "spelling",
        "Texts that share rare character n-grams, in any language",
        f"{__name__}.spelling:Spelling",
    ),
    Plugin(
        "neighbours",
        "meaning",
        "Texts that a sentence encoder puts close together",
        f"{__name__}.meaning.neighbours:Meaning",
        extra="neural",
    ),
]
