"""`eop resources`."""

import logging
from dataclasses import replace
from typing import Annotated, Literal

from cyclopts import Parameter

from eop_py.checking.checker import Checker
from eop_py.cli import flags
from eop_py.cli.terminal import show, show_json, table
from eop_py.contracts import registry
from eop_py.contracts.context import Context
from eop_py.contracts.plugin import Kind
from eop_py.contracts.spec import parse_spec
from eop_py.runtime.analysis_cache import analyses_folder
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.downloads.resource import Resource
from eop_py.system.errors import EopError
from eop_py.system.files import remove
from eop_py.toolkit.indexes import own_indexes_folder

log = logging.getLogger(__name__)


def command(
    action: Annotated[
        Literal["list", "fetch", "clear"],
        Parameter(help="`clear` deletes cached analyses, and the indexes of your own files."),
    ] = "list",
    /,
    *,
    model: flags.Model = flags.NO_MODEL,
    as_json: flags.Json = False,
) -> None:
    if action == "clear":
        for folder in (analyses_folder(), own_indexes_folder()):
            remove(folder)
            log.info("Cleared %s", folder)
        return
    fetch = action == "fetch"
    if model.config and not model.model:
        # `Model.open` would refuse a config that has not been trained yet.
        needed = _needed_by(model.build(model.config, model.settings), fetch=fetch)
    elif model.model:
        needed = _needed_by(model.open(), fetch=fetch)
    elif fetch:
        raise EopError("Say whose resources to fetch, with --config FILE or --model DIR.")
    else:
        needed = [r for p in registry.installed() for r in _default_resources(p.kind, p.name)]
    distinct = {resource.name: resource for resource in needed}.values()
    rows = [_row(resource, fetch=fetch) for resource in distinct]
    if as_json:
        show_json({"resources": rows})
        return
    listing = table("resource", "where", "terms")
    for row in rows:
        listing.add_row(str(row["name"]), str(row["folder"] or "not fetched"), str(row["terms"]))
    show(listing)


def _needed_by(recognizer: Recognizer, *, fetch: bool) -> list[Resource]:
    """Return the resources of a config's components, its neighbours and its data sets.

    With `fetch`, the components are also prepared. That downloads their transformer checkpoints,
    which are kept in Hugging Face's cache and are not `Resource`s.
    """
    config = recognizer.config
    model = Checker(recognizer) if config.check and recognizer.trained else recognizer
    if fetch:
        model.prepare()
        # Classifying always uses neighbours, so it needs the default ones if none are named.
        if config.neighbours or config.classify:
            _ = recognizer.neighbours
    needed = model.resources()
    context = replace(recognizer.context, built=[])
    for spec in config.neighbours:
        context.build(spec)
    needed += context.resources()
    datasets = {source.partition(":")[0] for source in config.data.train + config.data.test}
    for name in sorted(datasets.intersection(registry.names("dataset"))):
        needed += _resources_of("dataset", name)
    return needed


def _row(resource: Resource, *, fetch: bool) -> dict[str, object]:
    folder = resource.fetch() if fetch else resource.locate()
    return {
        "name": resource.name,
        "folder": str(folder) if folder else None,
        "terms": resource.terms,
        "sources": [str(source) for source in resource.sources],
    }


def _resources_of(kind: Kind, name: str) -> list[Resource]:
    return list(Context().build(parse_spec(kind, name)).resources())


def _default_resources(kind: Kind, name: str) -> list[Resource]:
    """Return a component's resources, or none if it needs options or an extra to be built."""
    try:
        return [] if kind in ("eda", "reader") else _resources_of(kind, name)
    except ValueError:
        return []
