"""What all five kinds of component share."""

import hashlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, get_type_hints

from eop_py.contracts.options import Options
from eop_py.files import checksum
from eop_py.resources.resource import Resource

if TYPE_CHECKING:
    from eop_py.contracts.context import Context


class Component:
    """A constructor stays cheap: load heavy things in `prepare`, or on first use."""

    options: Options
    """Annotate this with your own `Options` subclass to declare what a config may set."""

    def __init__(self, options: Options, context: "Context") -> None:
        self.options = options
        self.context = context

    @classmethod
    def options_class(cls) -> type[Options]:
        declared: type[Options] = get_type_hints(cls)["options"]
        return declared

    @property
    def languages(self) -> Collection[str] | None:
        """The languages that it works in, or None for any."""
        return None

    def resources(self) -> Sequence[Resource]:
        """The downloads that it reads. They are fetched before any slow work."""
        return ()

    def prepare(self) -> None:
        """Runs once before any slow work: the place to read a file that could be malformed."""

    def fingerprint(self) -> str:
        """Changes whenever the results might: with the options, a resource or a user's file."""
        settings = [
            (name, checksum(value) if isinstance(value, Path) else value)
            for name, value in self.options
        ]
        resources = [resource.checksum for resource in self.resources()]
        described = repr((type(self).__module__, type(self).__name__, settings, resources))
        return hashlib.sha256(described.encode()).hexdigest()
