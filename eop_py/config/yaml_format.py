"""Stricter YAML than PyYAML's: `no` is text, `1e-3` is a number, and repeated keys are errors."""

import re
from collections.abc import Hashable
from typing import Any, ClassVar

import yaml

from eop_py.system.errors import EopError

MAX_VALUES = 100_000
MAX_DEPTH = 50


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.value in seen:
                problem = f"the key '{key.value}' is given twice"
                raise yaml.MarkedYAMLError(
                    problem=problem if isinstance(key.value, str) else "a key must be a name",
                    problem_mark=key.start_mark,
                )
            seen.add(key.value)
            if key.value != "<<":
                key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


for _tag, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9]{0,30})",
    "float": r"[-+]?(([0-9]*\.[0-9]+|[0-9]+\.)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)",
    "merge": r"<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


def parse_yaml(source: bytes | str, place: str) -> Any:
    try:
        loader = _Loader(source)
        root = loader.get_single_node()
        if root is None:
            return None
        _check_size(root)
        return loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = " ".join(filter(None, [error.context, error.problem]))
        hint = " Indent with spaces, not tabs." if r"'\t'" in problem else ""
        raise EopError(f"{place}{line}: {problem}.{hint}") from None
    except yaml.YAMLError:
        raise EopError(f"{place} is not plain text in UTF-8. Save it as that.") from None
    except RecursionError:
        raise EopError(f"{place} nests deeper than the limit of {MAX_DEPTH} levels.") from None
    except (ValueError, LookupError, AttributeError) as error:  # as from a tag that does not fit
        raise EopError(f"{place}: {error}") from None


def _check_size(root: yaml.Node) -> None:
    """Count values with aliases expanded, to refuse an alias bomb before it is built."""
    pending, count = [(root, 1)], 0
    while pending:
        node, depth = pending.pop()
        count += 1
        if depth > MAX_DEPTH:
            raise RecursionError
        if count > MAX_VALUES:
            raise ValueError(f"with its aliases, it is past the limit of {MAX_VALUES:,} values.")
        if isinstance(node, yaml.MappingNode):
            pending += [(part, depth + 1) for item in node.value for part in item]
        elif isinstance(node, yaml.SequenceNode):
            pending += [(item, depth + 1) for item in node.value]


class _Dumper(yaml.SafeDumper):
    """Quotes whatever either PyYAML or `parse_yaml` would read as something else."""


_Dumper.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[0-9.]+([eE][-+]?[0-9]+)?$"), None
)


def dump_yaml(values: Any) -> str:
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False)
