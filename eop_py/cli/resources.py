"""`eop resources`."""

import logging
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
from eop_py.runtime.neighbours import build_neighbours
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
    if model.config or model.model:
        recognizer = model.build(model.config, model.settings) if model.config else model.open()
        data = recognizer.config.data
        datasets = {source.partition(":")[0] for source in data.train + data.test}
        user = Checker(recognizer) if recognizer.config.check and recognizer.trained else recognizer
        needed = user.resources()
        for name in sorted(datasets.intersection(registry.names("dataset"))):
            needed += _resources_of("dataset", name)
        if action == "fetch":
            user.prepare()
            if recognizer.config.neighbours:
                build_neighbours(recognizer.config.neighbours, recognizer.context)
    elif action == "fetch":
        raise EopError("Say whose resources to fetch, with --config FILE or --model DIR.")
    else:
        needed = [r for p in registry.installed() for r in _default_resources(p.kind, p.name)]
    rows = [
        {
            "name": resource.name,
            "folder": str((resource.fetch() if action == "fetch" else resource.locate()) or "")
            or None,
            "terms": resource.terms,
            "sources": [str(source) for source in resource.sources],
        }
        for resource in {resource.name: resource for resource in needed}.values()
    ]
    if as_json:
        show_json({"resources": rows})
        return
    listing = table("resource", "where", "terms")
    for row in rows:
        listing.add_row(str(row["name"]), str(row["folder"] or "not fetched"), str(row["terms"]))
    show(listing)


def _resources_of(kind: Kind, name: str) -> list[Resource]:
    return list(Context().build(parse_spec(kind, name)).resources())


def _default_resources(kind: Kind, name: str) -> list[Resource]:
    """Return a component's resources, or none if it needs options or an extra to be built."""
    try:
        return [] if kind in ("eda", "reader") else _resources_of(kind, name)
    except ValueError:
        return []
