"""Applies `--set key=value` overrides to a config's values."""

from collections.abc import Iterable, Mapping
from typing import Any

from eop_py.config.yaml_format import parse_yaml
from eop_py.contracts.options import CommandLineText
from eop_py.system.errors import EopError

Overrides = Iterable[str] | Mapping[str, Any]
"""Texts such as "eda.classifier.c=3", or a mapping from such dotted keys to values."""


def apply_overrides(values: Any, overrides: Overrides) -> Any:
    """A copy of `values` with each override applied in turn."""
    texts = [overrides] if isinstance(overrides, str) else overrides
    settings = texts.items() if isinstance(texts, Mapping) else map(_parsed, texts)
    for key, value in settings:
        values = _with_value(values, key.split("."), _as_command_line_text(value), key)
    return values


def _parsed(setting: str) -> tuple[str, Any]:
    key, equals, value = setting.partition("=")
    if not equals or not key.strip():
        raise EopError(f"--set takes KEY=VALUE, such as eda.classifier.c=3, not '{setting}'.")
    return key.strip(), parse_yaml(value, f"--set {key}")


def _as_command_line_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_command_line_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_command_line_text(item) for item in value]
    return CommandLineText(value) if isinstance(value, str) else value


def _with_value(node: Any, steps: list[str], value: Any, key: str) -> Any:
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(node, list):
        index = _position(node, step, key)
        return [*node[:index], _with_value(node[index], rest, value, key), *node[index + 1 :]]
    mapping = {"type": node} if isinstance(node, str) else {} if node is None else node
    if not isinstance(mapping, dict):
        raise EopError(f"--set {key}: there is no '{step}' inside the value {node!r}.")
    if steps == ["type"] and mapping.get("type", value) != value:
        return {"type": value}
    return mapping | {step: _with_value(mapping.get(step), rest, value, key)}


def _position(items: list[Any], step: str, key: str) -> int:
    """Return the index of the item that `step` names, by its type or by its index."""
    names = [str(item.get("type") if isinstance(item, dict) else item) for item in items]
    if names.count(step) == 1:
        return names.index(step)
    if step.isdecimal() and int(step) < len(items):
        return int(step)
    choices = ", ".join(f"{index} ({name})" for index, name in enumerate(names)) or "no items"
    raise EopError(f"--set {key}: '{step}' does not pick one item of the list: it has {choices}.")
