"""XML values are untyped text. This module uses an option's type to decide how to read them."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from eop_py.config.reference import alternatives
from eop_py.contracts import registry
from eop_py.contracts.spec import CONTRACTS, KnowledgeSpec, Spec
from eop_py.system.errors import EopError


@dataclass(frozen=True)
class Shape:
    """An option's type annotation, with the questions that the XML reader asks about it."""

    annotation: Any = Any

    @property
    def optional(self) -> bool:
        return NoneType in alternatives(self.annotation)

    def is_text(self, text: str) -> bool:
        """Whether the text is meant as it stands, even if it looks like a number or a list."""
        spelt = (value for option in self._of(Literal) for value in get_args(option))
        return text in spelt or all(
            option in (str, Path, NoneType) for option in alternatives(self.annotation)
        )

    def item(self) -> "Shape | None":
        """For a list, the shape of its items."""
        for option in self._subclasses(Sequence | Set):
            if not issubclass(get_origin(option) or option, str):
                kinds = {repr(kind): kind for kind in get_args(option) if kind is not Ellipsis}
                return Shape(*kinds.values()) if len(kinds) == 1 else Shape()
        return None

    @property
    def is_typed(self) -> bool:
        """Whether its class is chosen by a `type` name, as for a component or a classifier."""
        models = self._subclasses(BaseModel)
        return bool(self._of(Spec)) or any("type" in model.model_fields for model in models)

    @property
    def is_mapping(self) -> bool:
        return self.is_typed or bool(self._subclasses(BaseModel | Mapping))

    def fields(self, chosen: str | None) -> dict[str, "Shape"]:
        """Return its options' shapes for the type `chosen`. Validation reports an unknown type."""
        for option in self._of(Spec):
            kind = next(kind for kind, base in CONTRACTS.items() if base in get_args(option))
            try:
                component: Any = registry.component_class(kind, chosen or "")
                own = {"knowledge": Shape(tuple[KnowledgeSpec, ...])} if kind == "eda" else {}
                return _fields(component.options_class()) | own
            except (EopError, AttributeError):
                return {}
        for model in self._subclasses(BaseModel):
            if "type" not in model.model_fields or model.model_fields["type"].default == chosen:
                return _fields(model)
        return {}

    def entry(self) -> "Shape":
        """The shape of the values under keys that are not fields."""
        mappings = self._subclasses(Mapping)
        return Shape(*get_args(mappings[0])[1:]) if mappings else Shape()

    def _of(self, origin: Any) -> list[Any]:
        return [option for option in alternatives(self.annotation) if get_origin(option) is origin]

    def _subclasses(self, base: Any) -> list[Any]:
        return [
            option
            for option in alternatives(self.annotation)
            if isinstance(origin := get_origin(option) or option, type) and issubclass(origin, base)
        ]


def _fields(model: type[BaseModel]) -> dict[str, Shape]:
    return {name: Shape(field.annotation) for name, field in model.model_fields.items()}
