"""Describes a component's options, for `eop plugins NAME` and the options reference."""

import json
import types
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from eop_py.contracts.options import Options
from eop_py.contracts.spec import CONTRACTS, Spec

_PLAIN_TYPES = {
    int: "integer",
    float: "number",
    bool: "true or false",
    str: "text",
    Path: "path",
    type(None): "null",
}


class Option(NamedTuple):
    name: str
    takes: str
    default: str
    description: str


def describe(options: type[Options], prefix: str = "") -> Iterator[Option]:
    """Yield each option. An option that holds nested options is followed by them."""
    options.model_rebuild()
    for name, field in options.model_fields.items():
        if name == "type":
            continue
        description = " ".join((field.description or "").split())
        groups = [kind for kind in alternatives(field.annotation) if _is_options(kind)]
        default = "" if len(groups) == 1 and field.default_factory else _default(field)
        yield Option(prefix + name, _takes(field.annotation), default, description)
        if len(groups) == 1:
            yield from describe(groups[0], f"{prefix}{name}.")


def _is_options(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Options)


def alternatives(annotation: Any) -> list[Any]:
    """The members of a union, without their annotations."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return alternatives(parts[0])
    if origin in (Union, types.UnionType):
        return [alternative for part in parts for alternative in alternatives(part)]
    return [annotation]


def _takes(annotation: Any) -> str:
    return ", ".join(dict.fromkeys(map(_kind_of_value, alternatives(annotation))))


def _kind_of_value(annotation: Any) -> str:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return ", ".join(map(str, parts))
    if origin in (tuple, list, frozenset, set):
        return f"list of ({_takes(parts[0])})"
    if origin is dict:
        return f"mapping to {_takes(parts[1])}"
    if origin is Spec:
        return next(f"any {kind}" for kind, contract in CONTRACTS.items() if contract is parts[0])
    if _is_options(annotation):
        named = annotation.model_fields.get("type")
        return str(named.default) if named else "mapping"
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return ", ".join(str(member.value) for member in annotation)
    return _PLAIN_TYPES.get(annotation) or getattr(annotation, "__name__", str(annotation))


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if isinstance(value, Options):
        named = {"type": vars(value)["type"]} if "type" in vars(value) else {}
        value = named | value.model_dump(mode="json", exclude_defaults=True)
    return json.dumps(to_jsonable_python(value), ensure_ascii=False).replace('"', "") or '""'
