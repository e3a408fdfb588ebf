"""The record with which a package registers a component without importing it."""

from dataclasses import dataclass
from typing import Literal

import pluggy

Kind = Literal["eda", "pipeline", "knowledge", "neighbours", "reader", "dataset"]

hookimpl = pluggy.HookimplMarker("eop_py")
"""Marks a module's `eop_components` function, which returns its `Plugin` records."""


@dataclass(frozen=True)
class Plugin:
    """Registers one component under `name`, which configs use as its `type`."""

    kind: Kind
    name: str
    summary: str
    target: str
    """The class, as "module:Class". It is imported only when chosen."""
    extra: str | None = None
    """The extra of eop-py that installs what the class imports."""
