"""Reads a section's properties. Each one is used, ignored as harmless, or refused."""

import logging
import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Self, TypeVar

from eop_py.config.eop_dialect.counterparts import (
    GERMAN_WORDNET,
    HOW_TO_ADD,
    distributional_counterpart,
)
from eop_py.config.sections import Property, Section, items
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

Meaning = TypeVar("Meaning")

_IGNORED = (
    "trainDir",
    "testDir",
    "modelFile",
    "classifier-model",
    "save-arff-format",
    "verbosity-level",
    "version",
    "trainingAccuracy",
)
"""Paths on the author's machine, and notes. None of them affects a result."""


def class_name(written: str) -> str:
    return written.rpartition(".")[2]


def class_section(root: Section, written: str) -> Section | None:
    """Return a Java class's section. Either name may be written with or without the package."""
    alike = (part for part in root.parts if class_name(part.name) == class_name(written))
    return root.part(written) or next(alike, None)


def no_counterpart(given: Property, what: str, instead: str = "Take it out.") -> EopError:
    return given.fault(f"{what} has no counterpart in eop-py. {instead}")


def _unsupported(given: Property, what: str, instead: str, *names: str) -> EopError:
    """As `no_counterpart`, unless the `names` are those of a resource for which we have another."""
    if ours := distributional_counterpart(*names):
        return given.fault(
            f"{what} is a distributional resource of the EOP, which eop-py cannot read. Its "
            f"counterpart here is {ours}. {HOW_TO_ADD}"
        )
    if any("germanet" in name.lower() for name in names):
        instead = f"{GERMAN_WORDNET} {HOW_TO_ADD}"
    return no_counterpart(given, what, instead)


def number(given: Property, text: str) -> float:
    """Parse a finite number, and return a whole one as an int."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise given.fault(f"expected a number, not '{text}'.")
    return int(value) if value.is_integer() else value


def meaning(given: Property, text: str, table: Mapping[str, Meaning]) -> Meaning:
    """Return the entry of `table` for `text`, ignoring case and any Java package."""
    for name, meant in table.items():
        if _name_key(name) == _name_key(class_name(text)):
            return meant
    instead = f"Choose from: {', '.join(table)}."
    raise _unsupported(given, f"'{text}'", instead, class_name(text), given.name)


def existing(given: Property) -> Path | None:
    """Return the file that a property names, or None if it does not exist.

    The path is tried from the config's folder, and then from the working folder, as in the EOP.
    """
    written = Path(given.text.replace("\\", "/"))
    places = (given.file.parent / written, written)
    # Unlike Path.exists, this does not raise for a folder that we may not enter.
    return next((place.resolve() for place in places if os.path.exists(place)), None)  # noqa: PTH110


class Settings:
    """A section's unread properties. Names ignore case, and an empty property counts as absent."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self._unread = {
            _name_key(name): given for name, given in section.properties().items() if given.text
        }

    @classmethod
    def of_class(cls, root: Section, named: Property, written: str | None = None) -> Self:
        """Return the settings in a Java class's section. Raises `EopError` if it is missing."""
        written = written or named.text
        section = class_section(root, written)
        if section is None:
            raise named.fault(f"there is no section '{written}'.")
        return cls(section)

    def overridden_by(self, section: Section | None) -> Self:
        """Return a copy in which another section's properties override these."""
        merged = type(self)(section or self.section)
        merged._unread = self._unread | (merged._unread if section else {})
        return merged

    def take(self, name: str) -> Property | None:
        return self._unread.pop(_name_key(name), None)

    def require(self, name: str) -> Property:
        if given := self.take(name):
            return given
        raise self.section.fault(f"'{self.section.name}' needs the property '{name}'.")

    def choice(self, name: str, table: Mapping[str, Meaning], default: Meaning) -> Meaning:
        given = self.take(name)
        return meaning(given, given.text, table) if given else default

    def choices(self, name: str, table: Mapping[str, Meaning]) -> list[Meaning]:
        given = self.take(name)
        found = [meaning(given, item, table) for item in items(given.text)] if given else []
        return list(dict.fromkeys(found))

    def flag(self, name: str, default: bool) -> bool:
        given = self.take(name)
        if given and given.text.lower() not in ("true", "false"):
            raise given.fault(f"expected true or false, not '{given.text}'.")
        return given.text.lower() == "true" if given else default

    def number(self, name: str, default: float) -> float:
        given = self.take(name)
        return number(given, given.text) if given else default

    def only(self, name: str, value: str, reason: str) -> None:
        """Refuse the property unless it is absent or has `value`, the only one that we support."""
        given = self.take(name)
        if given and given.text.lower() != value:
            raise no_counterpart(given, f"'{given.text}'", f"{reason}, so set it to {value}.")

    def location(self, name: str, resource: str) -> dict[str, str]:
        """Return the resource's `path` option if the file exists, or else nothing."""
        given = self.take(name)
        if given and (path := existing(given)):
            return {"path": str(path)}
        if given:
            log.warning("%s: %s is not here, so our %s is used.", given, given.text, resource)
        return {}

    def finish(self) -> None:
        """Refuse any unread property. The error omits the value, which could be a password."""
        for name in _IGNORED:
            self.take(name)
        for given in self._unread.values():
            what = f"this property of '{self.section.name}'"
            raise _unsupported(given, what, "Take it out.", given.name)


def _name_key(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")
