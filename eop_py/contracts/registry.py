"""Finds the installed plugins, and imports a component's class when it is chosen."""

import importlib
import logging
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import get_args

import pluggy

from eop_py.contracts.plugin import Kind, Plugin
from eop_py.system.errors import EopError, missing_extra, suggest
from eop_py.system.own_process import importing_from

log = logging.getLogger(__name__)


class _Hooks:
    @pluggy.HookspecMarker("eop_py")
    def eop_components(self) -> None:
        """Return the `Plugin` records of this package's components."""


@cache
def installed() -> tuple[Plugin, ...]:
    """Return the records of all installed plugins. A broken package is skipped with a warning."""
    records: list[Plugin] = []
    for entry in sorted(entry_points(group="eop_py"), key=lambda entry: entry.value):
        manager = pluggy.PluginManager("eop_py")
        manager.add_hookspecs(_Hooks)
        try:
            manager.register(entry.load(), entry.name)
            manager.check_pending()
            offered = [record for found in manager.hook.eop_components() for record in found]
            if not offered or not all(map(_is_record, offered)):
                raise TypeError("its @hookimpl eop_components() must return Plugin records")
        except (Exception, SystemExit) as error:
            log.warning("Skipped the broken plugin '%s' (%s): %r", entry.name, entry.value, error)
        else:
            records += offered
    return tuple(records)


def _is_record(record: object) -> bool:
    return isinstance(record, Plugin) and record.kind in get_args(Kind)


def names(kind: Kind) -> list[str]:
    return [record.name for record in installed() if record.kind == kind]


def find(kind: Kind, name: str) -> Plugin:
    matches = [record for record in installed() if (record.kind, record.name) == (kind, name)]
    if not matches:
        raise EopError(f"unknown {kind} '{name}'. {suggest(name, names(kind))}")
    if len(matches) > 1:
        targets = " and ".join(record.target for record in matches)
        raise EopError(f"{targets} both call themselves '{name}'. Uninstall or rename one.")
    return matches[0]


def component_class(kind: Kind, name: str, *, trust_code: bool = True) -> object:
    """Import the class that `name` refers to: an installed plugin, or a `module:Class`."""
    if ":" not in name:
        return _import_class(find(kind, name))
    if not trust_code:
        raise EopError(
            f"'{name}' is not an installed plugin, and importing it would run its code. "
            "If you trust it, pass --trust-code (in Python, trust_code=True)."
        )
    with importing_from(Path.cwd()):
        return _import_class(Plugin(kind, name, "", name))


def _import_class(record: Plugin) -> object:
    module, _, attribute = record.target.partition(":")
    what = f"The {record.kind} '{record.name}'"
    try:
        return getattr(importlib.import_module(module), attribute)
    except Exception as error:
        if record.extra and isinstance(error, ModuleNotFoundError):
            raise missing_extra(what, record.extra) from error
        raise EopError(f"{what} cannot be imported from {record.target}: {error!r}") from error
