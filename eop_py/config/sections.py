"""The EOP's file format: sections that hold properties and subsections.

A section is read only on demand. Unused sections often hold passwords, which therefore never reach
a config or an error message.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from eop_py.config.limits import check_size
from eop_py.system.errors import EopError
from eop_py.toolkit.formats.safe_xml import Element, parse_xml

MAX_SECTIONS = 500
ROOT = "configuration"
INSTANCE = ("instance", "instances")
"""The property that chooses among a section's subsections."""


def items(text: str) -> list[str]:
    """The parts of a list written with commas."""
    return [item for item in map(str.strip, text.split(",")) if item]


@dataclass(frozen=True)
class Property:
    name: str
    text: str
    file: Path
    line: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.name}"

    def fault(self, problem: str) -> EopError:
        return EopError(f"{self}: {problem}")


@dataclass(frozen=True)
class Section:
    """A section, a subsection, or the whole file, whose parts are its sections."""

    element: Element
    file: Path

    @classmethod
    def read(cls, file: Path) -> "Section":
        check_size(file)
        root = cls(parse_xml(file), file)
        if _tag(root.element) != ROOT:
            raise root.fault(f"a config starts with <{ROOT}>, not <{_tag(root.element)}>.")
        if sum(_tag(element).endswith("section") for element in root.element.iter()) > MAX_SECTIONS:
            raise root.fault(f"the config is past the limit of {MAX_SECTIONS} sections.")
        for stray in root._children("property"):
            raise cls(stray, file).fault("a property must be inside a section.")
        return root

    @property
    def name(self) -> str:
        return self.element.get("name", "").strip()

    @property
    def naming(self) -> Property:
        """The section's name as a `Property`, so that errors about it give its line."""
        return Property("name", self.name, self.file, str(self.element.sourceline))

    @cached_property
    def parts(self) -> list["Section"]:
        return [Section(child, self.file) for child in self._children("section", "subsection")]

    def part(self, name: str) -> "Section | None":
        """The part of this name, in any letter case."""
        found = self._parts_by_name.get(name.lower(), [])
        if len(found) > 1:
            raise found[1].fault(f"'{name}' is given twice.")
        return found[0] if found else None

    @cached_property
    def _parts_by_name(self) -> dict[str, list["Section"]]:
        named: dict[str, list[Section]] = {}
        for part in self.parts:
            named.setdefault(part.name.lower(), []).append(part)
        return named

    @cached_property
    def own_properties(self) -> dict[str, Property]:
        found: dict[str, Property] = {}
        for element in self._children("property"):
            name, text = element.get("name", "").strip(), (element.text or "").strip()
            given = Property(name, text, self.file, str(element.sourceline))
            if len(element) or "value" in element.attrib:
                raise given.fault(f'write it as <property name="{name}">plain text</property>.')
            if found.setdefault(name, given).text != text:
                raise given.fault("this property is given twice.")
        return found

    def properties(self) -> dict[str, Property]:
        """Return its own properties, overridden by those of the subsections that it selects.

        The `instance` property, which selects them, is left out.
        """
        found = {name: given for name, given in self.own_properties.items() if name not in INSTANCE}
        for subsection in self.instances():
            found |= subsection.own_properties
        return found

    def instances(self) -> Iterator["Section"]:
        for choice in filter(None, map(self.own_properties.get, INSTANCE)):
            for name in items(choice.text):
                if subsection := self.part(name):
                    yield subsection
                elif name.lower() != "basic":
                    raise choice.fault(f"there is no subsection '{name}' in '{self.name}'.")

    def fault(self, problem: str) -> EopError:
        return EopError(f"{self.file}, line {self.element.sourceline}: {problem}")

    def _children(self, *tags: str) -> Iterator[Element]:
        for child in self.element:
            if _tag(child) not in ("section", "subsection", "property"):
                raise Section(child, self.file).fault(
                    f"expected <section>, <subsection> or <property>, not <{_tag(child)}>."
                )
            if not child.get("name", "").strip():
                raise Section(child, self.file).fault(f'<{_tag(child)}> needs a name="...".')
            if _tag(child) in tags:
                yield child


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()
