"""The word classes of `words.toml`, which describes each."""

import tomllib
from importlib import resources

_TABLES = tomllib.loads((resources.files(__package__) / "words.toml").read_text(encoding="utf-8"))


def _class(name: str) -> frozenset[str]:
    return frozenset(_TABLES["classes"][name].split())


NON_SUBSECTIVE = _class("non_subsective")
MATERIALS = _class("materials")
LIKENESS_KINDS = _class("likeness_kinds")
NON_VERIDICAL = _class("non_veridical")
EMPHATIC = _class("emphatic")
NON_RESTRICTIVE = _class("non_restrictive")
HEDGING = _class("hedging")
PARTITIVE = _class("partitive")
COLLECTIVE = _class("collective")
PERMISSIVE = _class("permissive")
RELATIVE = _class("relative")
LOOSE = _class("loose")

SCALES: list[dict[str, int]] = [
    {phrase: rank for rank, step in enumerate(steps) for phrase in step.split(", ")}
    for steps in _TABLES["scales"].values()
]
NEGATIVES: dict[str, str] = _TABLES["negatives"]
FORMS: dict[str, str] = _TABLES["forms"]
NUMBERS: dict[str, int] = _TABLES["numbers"]
