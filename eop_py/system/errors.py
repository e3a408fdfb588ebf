"""The error for a bad input or config, and helpers for its messages."""

import difflib
from collections.abc import Iterable


class EopError(ValueError):
    """An error that the user can fix. The message says where it is and how to fix it."""


def suggest(given: str, choices: Iterable[str]) -> str:
    """Return sentences for an error message: the choice nearest to `given`, then all `choices`."""
    known = sorted(choices)
    nearest = difflib.get_close_matches(given.lower(), known, n=1)
    guess = f"Did you mean '{nearest[0]}'? " if nearest else ""
    return f"{guess}Choose from: {', '.join(known)}." if known else "There are none to choose from."


def missing_extra(what: str, extra: str) -> EopError:
    return EopError(
        f"{what} needs the '{extra}' extra. In eop-py's source folder, run: "
        f"pip install '.[{extra}]' (from a wheel or a git URL, ask for eop-py[{extra}])."
    )
