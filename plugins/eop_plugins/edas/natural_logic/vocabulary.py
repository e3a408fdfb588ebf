"""The word classes of `words.toml`, which describes each."""

import tomllib
from importlib import resources

from eop_py import Token

_TABLES = tomllib.loads((resources.files(__package__) / "words.toml").read_text(encoding="utf-8"))


def _class(name: str) -> frozenset[str]:
    return frozenset(_TABLES["classes"][name].split())


def _phrases(name: str) -> frozenset[str]:
    return _split(_TABLES["phrases"][name])


def _split(phrases: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in phrases.split(","))


NON_SUBSECTIVE = _class("non_subsective")
MATERIALS = _class("materials")
LIKENESS_KINDS = _class("likeness_kinds")
KINDS = _class("kinds")
PREPARED_FOODS = _class("prepared_foods")
COLOURS = _class("colours")
NON_VERIDICAL = _class("non_veridical")
EMPHATIC = _class("emphatic")
NON_RESTRICTIVE = _class("non_restrictive")
HEDGING = _class("hedging")
PARTITIVE = _class("partitive")
COLLECTIVE = _class("collective")
DESCRIPTIVE = _class("descriptive") | COLOURS
FUNCTIONAL = _class("functional")
MANNER = _class("manner")
INTENSIFIERS = _class("intensifiers")
TIME_ADVERBS = _class("time_adverbs")
TIMES = _class("times")
TIME_PREPOSITIONS = _class("time_prepositions")
PLACE_PREPOSITIONS = _class("place_prepositions")
EVENT_PREPOSITIONS = _class("other_event_prepositions") | PLACE_PREPOSITIONS
PARTICLES = _class("particles")
UNGOVERNED = _class("ungoverned")
NEGATIVE_POLARITY = _class("negative_polarity")
ADVERBS = _class("other_adverbs") | MANNER | INTENSIFIERS | TIME_ADVERBS
COMMENTS = _class("comments")
IDIOMS_WITH_NO = _class("idioms_with_no")
CONCRETE_KINDS = _class("concrete_kinds")
REGIONS = _class("regions")
LANGUAGE_VERBS = _class("language_verbs")
VAGUE = _class("vague")
FRAMES = _class("frames")
MEASURES = _class("measures")
PORTIONS = _class("portions")
QUANTIFIERS = _class("quantifiers")
STATIVE = _class("stative")
HABITUAL = _class("habitual")
CHANGING = _class("changing")
EXISTENTIAL = _class("existential")
ACCOMPLISHMENTS = _class("accomplishments")
INTRANSITIVE = _class("intransitive")
NEEDING_COMPLEMENT = _class("needing_complement")
VERIDICAL = _class("veridical")
FACTIVE = _class("factive")
NEGATED_ATTITUDES = _class("negated_attitudes")
PERMISSIVE = _class("permissive")
HOLDING = _class("holding")
MOVING = _class("moving")
NEEDING = _class("needing")
RELATIVE = _class("relative")
GRADABLE = _class("gradable") | RELATIVE
OPTIONAL_OBJECT = _class("optional_object")
LOOSE = _class("loose")

OPERATORS = _phrases("operators")
PRESUPPOSING = _phrases("presupposing")
BOUNDS = _phrases("bounds")
EVERYWHERE = _phrases("everywhere")
UNDERSTOOD = _phrases("understood")
IDLE = _phrases("idle")
UPPER_BOUNDS = _phrases("upper_bounds")

PERIODS = [
    (
        _split(period["wholes"]),
        frozenset(f"{word} {part}" for word in period["after"] for part in _split(period["parts"])),
    )
    for period in _TABLES["periods"]
]

SCALES: list[dict[str, int]] = [
    {phrase: rank for rank, step in enumerate(steps) for phrase in step.split(", ")}
    for steps in _TABLES["scales"].values()
]
NEGATIVES: dict[str, str] = _TABLES["negatives"]
ACRONYMS = _class("acronyms")
FORMS: dict[str, str] = _TABLES["forms"]
NUMBERS: dict[str, int] = _TABLES["numbers"]


def licenses_nothing(token: Token) -> bool:
    """Whether adding or dropping this word has no known effect. "A kind man" has one."""
    word = token.word.lower()
    return (
        word in NON_SUBSECTIVE or word in NEGATIVES or (word in NON_VERIDICAL and token.tag != "JJ")
    )
