"""A component as a config describes it: a type and validated options."""

import builtins
import inspect
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from pydantic import GetPydanticSchema, SerializationInfo, ValidationInfo
from pydantic_core import core_schema

from eop_py.contracts import registry
from eop_py.contracts.component import Component
from eop_py.contracts.dataset import Dataset
from eop_py.contracts.eda import EDA
from eop_py.contracts.knowledge import Knowledge
from eop_py.contracts.neighbours import Neighbours
from eop_py.contracts.options import OneOrMore, Options, Origin
from eop_py.contracts.pipeline import Pipeline
from eop_py.contracts.plugin import Kind
from eop_py.contracts.reader import Reader
from eop_py.system.errors import EopError, suggest

Described_co = TypeVar("Described_co", bound=Component, covariant=True)

CONTRACTS: dict[Kind, type[Component]] = {
    "eda": EDA,
    "pipeline": Pipeline,
    "knowledge": Knowledge,
    "neighbours": Neighbours,
    "reader": Reader,
    "dataset": Dataset,
}


@dataclass(frozen=True)
class Spec(Generic[Described_co]):
    """A component's class and validated options. `Context.build` makes the component from it."""

    type: str
    """The name that the config gave, such as "adarte"."""
    component: builtins.type[Described_co]
    options: Options
    knowledge: "tuple[Spec[Knowledge], ...] | None" = None
    """An EDA's own knowledge, in place of the config's."""


def parse_spec(kind: Kind, given: object, origin: Origin | None = None) -> Spec[Any]:
    """Parse a component's name, or a mapping of its `type` and options."""
    origin = origin or Origin()
    if isinstance(given, Spec):
        return given
    values = {"type": given} if isinstance(given, str) else given
    if not isinstance(values, dict) or not isinstance(values.get("type"), str):
        hint = suggest("", registry.names(kind))
        raise EopError(f"expected a name, or a mapping with a 'type'. {hint}")
    options = dict(values)
    name = str(options.pop("type"))
    component = checked_class(kind, name, trust_code=origin.trust_code)
    knowledge = None
    if kind == "eda" and "knowledge" in options:
        own = {"knowledge": options.pop("knowledge")}
        knowledge = _OwnKnowledge.model_validate(own, context=origin).knowledge
    validated = component.options_class().model_validate(options, context=origin)
    return Spec(name, component, validated, knowledge)


def checked_class(kind: Kind, name: str, *, trust_code: bool = True) -> type[Component]:
    component = registry.component_class(kind, name, trust_code=trust_code)
    contract = CONTRACTS[kind]
    if not (isinstance(component, type) and issubclass(component, contract)):
        raise EopError(f"'{name}' must be a subclass of eop_py.{contract.__name__}")
    if inspect.isabstract(component):
        missing = ", ".join(sorted(vars(component)["__abstractmethods__"]))
        raise EopError(f"'{name}' does not implement {missing}")
    return component


def _validate_spec(kind: Kind, given: object, info: ValidationInfo) -> Spec[Any]:
    return parse_spec(kind, given, Origin.of(info))


def _dump_spec(spec: Spec[Any], info: SerializationInfo) -> dict[str, Any]:
    dumped = {"type": spec.type} | spec.options.model_dump(mode=info.mode, context=info.context)
    if spec.knowledge is not None:
        dumped["knowledge"] = [_dump_spec(resource, info) for resource in spec.knowledge]
    return dumped


def _schema(kind: Kind) -> GetPydanticSchema:
    dump = core_schema.plain_serializer_function_ser_schema(_dump_spec, info_arg=True)
    return GetPydanticSchema(
        lambda *_: core_schema.with_info_plain_validator_function(
            partial(_validate_spec, kind), serialization=dump
        )
    )


EdaSpec = Annotated[Spec[EDA], _schema("eda")]
"""The type of an option that holds another EDA."""
PipelineSpec = Annotated[Spec[Pipeline], _schema("pipeline")]
KnowledgeSpec = Annotated[Spec[Knowledge], _schema("knowledge")]
"""The type of an option that holds a knowledge resource."""
NeighboursSpec = Annotated[Spec[Neighbours], _schema("neighbours")]
"""The type of an option that holds a way to find neighbours."""
ReaderSpec = Annotated[Spec[Reader], _schema("reader")]


class _OwnKnowledge(Options):
    knowledge: Annotated[tuple[KnowledgeSpec, ...], OneOrMore]
