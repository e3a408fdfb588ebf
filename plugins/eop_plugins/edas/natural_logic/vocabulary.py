"""The word classes of `words.toml`, which describes each."""

import tomllib
from importlib import resources

from eop_py import Token

_TABLES = tomllib.loads((resources.files(__package__) / "words.toml").read_text(encoding="utf-8"))


def _class(name: str) -> frozenset[str]:
    return frozenset(_TABLES["classes"][name].split())


NON_SUBSECTIVE = _class("non_subsective")
MATERIALS = _class("materials")
LIKENESS_KINDS = _class("likeness_kinds")
KINDS = _class("kinds")
COLOURS = _class("colours")
NON_VERIDICAL = _class("non_veridical")
EMPHATIC = _class("emphatic")
NON_RESTRICTIVE = _class("non_restrictive")
HEDGING = _class("hedging")
PARTITIVE = _class("partitive")
COLLECTIVE = _class("collective")
PERMISSIVE = _class("permissive")
NEEDING = _class("needing")
RELATIVE = _class("relative")
OPTIONAL_OBJECT = _class("optional_object")
LOOSE = _class("loose")

SCALES: list[dict[str, int]] = [
    {phrase: rank for rank, step in enumerate(steps) for phrase in step.split(", ")}
    for steps in _TABLES["scales"].values()
]
NEGATIVES: dict[str, str] = _TABLES["negatives"]
FORMS: dict[str, str] = _TABLES["forms"]
NUMBERS: dict[str, int] = _TABLES["numbers"]


def licenses_nothing(token: Token) -> bool:
    """Whether adding or dropping this word has no known effect. "A kind man" has one."""
    word = token.word.lower()
    return (
        word in NON_SUBSECTIVE or word in NEGATIVES or (word in NON_VERIDICAL and token.tag != "JJ")
    )
