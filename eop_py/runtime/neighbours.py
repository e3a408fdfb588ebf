"""Builds a config's ways to find neighbours, apart from the components that decide pairs."""

from collections.abc import Sequence
from dataclasses import replace

from eop_py.config.model import Config
from eop_py.contracts import registry
from eop_py.contracts.context import Context
from eop_py.contracts.neighbours import Neighbours
from eop_py.contracts.spec import Spec, parse_spec
from eop_py.system.errors import EopError


def build_neighbours(specs: Sequence[Spec[Neighbours]], context: Context) -> tuple[Neighbours, ...]:
    """`context` is the Recognizer's. With no specs, its components decide the default."""
    default = ["meaning", "spelling"] if _is_neural(context) else ["spelling"]
    own = replace(context, built=[])
    chosen = specs or [parse_spec("neighbours", name) for name in default]
    built = tuple(own.build(spec) for spec in chosen)
    try:
        own.prepare()
    except EopError as error:
        raise EopError(
            f"Cannot find neighbours. {error} Neighbours by spelling need no files: set the "
            "config's 'neighbours' to spelling, or give `eop graph` --neighbours-by spelling."
        ) from error
    return built


def with_pinned_neighbours(config: Config, context: Context) -> Config:
    """The config, with the versions filled in for the neighbours that it names."""
    own = replace(context, built=[])
    pinned = tuple(replace(spec, options=own.build(spec).pinned()) for spec in config.neighbours)
    return config.model_copy(update={"neighbours": pinned})


def _is_neural(context: Context) -> bool:
    neural = {record.target for record in registry.installed() if record.extra == "neural"}
    return any(f"{type(part).__module__}:{type(part).__name__}" in neural for part in context.built)
