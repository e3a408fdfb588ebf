"""The base class of every kind of component."""

import hashlib
import inspect
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, get_type_hints

from eop_py.contracts.options import Options
from eop_py.system.downloads.resource import Resource
from eop_py.system.files import checksum

if TYPE_CHECKING:
    from eop_py.contracts.context import Context


class Component:
    """The base of every plugin class. It is built from its `options` and a `context`.

    Keep the constructor cheap: load heavy things in `prepare`, or on first use.
    """

    options: Options
    """Annotate this with your own `Options` subclass to declare what a config may set."""

    multicore: bool = False
    """Whether it uses all the cores, or a GPU, by itself. If so, no worker process is started."""

    def __init__(self, options: Options, context: "Context") -> None:
        self.options = options
        self.context = context

    @classmethod
    def options_class(cls) -> type[Options]:
        """Return the class that `options` is annotated with."""
        declared: type[Options] = get_type_hints(cls)["options"]
        return declared

    @property
    def languages(self) -> Collection[str] | None:
        """The languages that it works in, or None for any."""
        return None

    def resources(self) -> Sequence[Resource]:
        """Return the downloads that it reads. They are fetched before any slow work."""
        return ()

    def prepare(self) -> None:
        """Read and check files here, once, before any slow work. Raise `EopError` if one is bad."""

    def fingerprint(self) -> str:
        """Return a hash of all that affects its results: module, options, resources and files."""
        settings = [
            (name, checksum(value) if isinstance(value, Path) else value)
            for name, value in self.options
        ]
        resources = [resource.checksum for resource in self.resources()]
        source = Path(getattr(inspect.getmodule(type(self)), "__file__", None) or "")
        # A class with no source file, as in a notebook, is identified only within this process.
        code = checksum(source) if source.is_file() else (os.getpid(), id(type(self)))
        described = repr((type(self).__qualname__, code, settings, resources))
        return hashlib.sha256(described.encode()).hexdigest()
