"""What to use here in place of an EOP resource whose files cannot be read."""

import re

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DISTRIBUTIONAL = re.compile(
    r"\b(lin|bap|dist ?sim|distributional|direct|trans ?dm|similarity storage)\b"
)

GERMAN_WORDNET = (
    "In its place, 'wordnet' has a small German wordnet, and reads OdeNet or any other WN-LMF "
    "file as its 'path'."
)
HOW_TO_ADD = "Take it out, run `eop convert`, and add that to the new config's knowledge."


def distributional_counterpart(*names: str) -> str | None:
    """The type of knowledge for a distributional resource, given its class and section names."""
    words = " ".join(_WORD.findall(" ".join(names))).lower()
    if "dirt" in words.split():
        return "'ppdb' (paraphrases)"
    if not _DISTRIBUTIONAL.search(words):
        return None
    if "lin" in words.split() and not {"german", "italian"} & set(words.split()):
        return "'lin' (Lin's thesaurus, in English), or else 'vectors'"
    return "'vectors' (word vectors)"
