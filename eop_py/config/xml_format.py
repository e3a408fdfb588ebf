"""Reads XML configs, in which a property names a component and a section holds its options."""

import difflib
import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from eop_py.config import eop_dialect
from eop_py.config.model import Config
from eop_py.config.sections import Property, Section, items
from eop_py.config.shapes import Shape
from eop_py.config.yaml_format import parse_yaml

log = logging.getLogger(__name__)

MAX_NESTING = 16
MAX_VALUES = 10_000

_PLATFORM = "PlatformConfiguration"
_KEYS = {"activatededa": "eda", "activatedlap": "pipeline"}

Scope = tuple[Section, ...]
"""The open sections, from the innermost to the whole file. Names are looked up in that order."""


def read_xml(file: Path) -> dict[str, Any]:
    root = Section.read(file)
    platform = root.part(_PLATFORM)
    if platform is None:
        raise root.fault(f"there is no section '{_PLATFORM}' to name the activatedEDA.")
    properties: dict[str, Property] = {}
    for name, given in platform.properties().items():
        key = _KEYS.get(name.lower(), name.lower())
        if properties.setdefault(key, given) is not given:
            raise given.fault(f"'{properties[key].name}' sets this already.")
    if "eda" not in properties and not platform.part("eda"):
        raise platform.fault(f"'{_PLATFORM}' needs the property activatedEDA.")
    if data := root.part("data"):
        properties.setdefault("data", data.naming)
    translated = eop_dialect.take_java_names(root, properties)
    return translated | _XmlReader().mapping(properties, Shape(Config), (platform, root))


class _XmlReader:
    def __init__(self) -> None:
        self._count = 0
        self._used: set[Section] = set()

    def mapping(
        self, properties: dict[str, Property], shape: Shape, scope: Scope
    ) -> dict[str, Any]:
        """The options of the innermost section."""
        section, chosen = scope[0], properties.get("type")
        fields = shape.fields(chosen.text if chosen else None)
        values = {
            name: self._value(given, fields.get(name) or shape.entry(), scope)
            for name, given in properties.items()
        }
        self._used.update(section.instances())
        for part in section.parts:
            if part.name in fields and part.name not in values:
                values[part.name] = self._section(part, fields[part.name], None, scope)
        if (
            section.parts
            and self._used.isdisjoint(section.parts)
            and not _selects_subsection(section)
        ):
            raise section.parts[0].fault(
                f"no subsection of '{section.name}' is used. Name one after an option, or choose "
                "it with the property 'instance'."
            )
        return values

    def _value(self, given: Property, shape: Shape, scope: Scope) -> Any:
        self._count_values(given, 1 + len(given.text) // 100)
        text, item = given.text, shape.item()
        if shape.optional and text in ("", "null"):
            return None
        if shape.is_text(text):
            return text
        if text.startswith(("[", "{")):
            value = parse_yaml(text, str(given))
            self._count_values(given, _size(value))
            return value
        if item:
            return [self._value(replace(given, text=part), item, scope) for part in items(text)]
        if shape.is_mapping:
            if found := next(filter(None, (outer.part(text) for outer in scope)), None):
                return self._section(found, shape, given, scope)
            _warn_of_misspelling(given, scope)
            return text
        return _scalar(given)

    def _section(self, section: Section, shape: Shape, name: Property | None, scope: Scope) -> Any:
        if section in scope:
            raise section.fault(
                f"'{section.name}' contains itself. Give the inner component another name, and "
                "a section with the property 'type'."
            )
        if len(scope) > MAX_NESTING:
            raise section.fault(f"components nest deeper than the limit of {MAX_NESTING} levels.")
        self._count_values(section.naming, 1)
        self._used.add(section)
        if item := shape.item():
            inside = (section, *scope)
            for stray in section.own_properties.values():
                raise stray.fault(f"'{section.name}' is a list, so it holds only subsections.")
            return [self._section(part, item, part.naming, inside) for part in section.parts]
        properties = section.properties()
        if name and shape.is_typed:
            properties = {"type": name} | properties
        return self.mapping(properties, shape, (section, *scope))

    def _count_values(self, given: Property, values: int) -> None:
        """Enforce `MAX_VALUES`.

        Sections can name each other, so a small file could expand hugely.
        """
        self._count += values
        if self._count > MAX_VALUES:
            raise given.fault(f"the config is past the limit of {MAX_VALUES:,} values.")


def _size(value: Any) -> int:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_size, inside))


def _selects_subsection(section: Section) -> bool:
    return section.properties().keys() != section.own_properties.keys()


def _scalar(given: Property) -> Any:
    """Parse a number or a boolean as YAML does. Anything else stays text."""
    if given.text.translate(str.maketrans("", "", ".+-")).isalnum():
        return parse_yaml(given.text, str(given))
    return given.text


def _warn_of_misspelling(given: Property, scope: Scope) -> None:
    names = {part.name: part for outer in scope for part in outer.parts if part not in scope}
    for name in difflib.get_close_matches(given.text, names, n=1, cutoff=0.8):
        log.warning(
            "%s: '%s' has no section, so it keeps its defaults. Is the name on line %s misspelt?",
            given,
            given.text,
            names[name].naming.line,
        )
