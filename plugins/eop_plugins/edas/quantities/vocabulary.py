"""The word lists of words.toml."""

import tomllib
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


STATES, EVENTS, PERMISSIONS, LIMITS = map(_words, ("states", "events", "permissions", "limits"))
UNIVERSALS, CONDITIONS, MEASURES = map(_words, ("universals", "conditions", "measures"))
STARTS, ENDS, DURATIONS, CHANGES = map(_words, ("starts", "ends", "durations", "changes"))
HOLDINGS, LOSSES, GAINS, COMPARATIVES = map(_words, ("holdings", "losses", "gains", "comparatives"))
