"""`eop plugins`."""

import logging
from collections import Counter
from dataclasses import asdict
from typing import Annotated, Any

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.terminal import show, show_json, table
from eop_py.config.reference import describe
from eop_py.contracts import registry
from eop_py.contracts.plugin import Plugin
from eop_py.contracts.spec import checked_class
from eop_py.system.errors import EopError, suggest

log = logging.getLogger(__name__)


def command(
    name: Annotated[
        str | None, Parameter(help="A component to describe, with its options.")
    ] = None,
    /,
    *,
    as_json: flags.Json = False,
) -> None:
    records = registry.installed()
    if name is None:
        _list(records, as_json)
        return
    chosen = [record for record in records if record.name == name]
    if not chosen:
        raise EopError(
            f"No component is called '{name}'. {suggest(name, {r.name for r in records})}"
        )
    described = [_described(record) for record in chosen]
    if as_json:
        show_json(described[0] if len(described) == 1 else {"plugins": described})
        return
    for component in described:
        options = table("option", "takes", "default", "meaning")
        for option in component["options"]:
            options.add_row(*option.values())
        heading = f"{component['name']} ({component['kind']}): {component['summary']}"
        show(heading, "", options if component["options"] else "It has no options.")


def _list(records: tuple[Plugin, ...], as_json: bool) -> None:
    for (kind, name), count in Counter((record.kind, record.name) for record in records).items():
        if count > 1:
            log.warning("%d packages offer the %s '%s', so it cannot be used.", count, kind, name)
    if as_json:
        show_json({"plugins": [asdict(record) for record in records]})
        return
    listing = table("kind", "name", "summary")
    for record in sorted(records, key=lambda record: record.kind):
        extra = f" (extra '{record.extra}')" if record.extra else ""
        listing.add_row(record.kind, record.name, record.summary + extra)
    show(listing)


def _described(record: Plugin) -> dict[str, Any]:
    options = describe(checked_class(record.kind, record.name).options_class())
    return asdict(record) | {"options": [option._asdict() for option in options]}
