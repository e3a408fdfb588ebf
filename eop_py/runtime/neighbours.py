"""Builds a config's ways to find neighbours, apart from the components that decide pairs."""

from dataclasses import replace

from eop_py.config.model import Config
from eop_py.contracts import registry
from eop_py.contracts.context import Context
from eop_py.contracts.neighbours import Neighbours
from eop_py.contracts.spec import parse_spec


def build_neighbours(config: Config, context: Context) -> tuple[Neighbours, ...]:
    """`context` is the Recognizer's, whose components decide the default."""
    default = ["meaning", "spelling"] if _is_neural(context) else ["spelling"]
    specs = config.neighbours or [parse_spec("neighbours", name) for name in default]
    own = replace(context, built=[])
    built = tuple(own.build(spec) for spec in specs)
    own.prepare()
    return built


def with_pinned_neighbours(config: Config, context: Context) -> Config:
    """The config, with the versions filled in for the neighbours that it names."""
    own = replace(context, built=[])
    pinned = tuple(replace(spec, options=own.build(spec).pinned()) for spec in config.neighbours)
    return config.model_copy(update={"neighbours": pinned})


def _is_neural(context: Context) -> bool:
    neural = {record.target for record in registry.installed() if record.extra == "neural"}
    return any(f"{type(part).__module__}:{type(part).__name__}" in neural for part in context.built)
