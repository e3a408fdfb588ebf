"""The frame, the styles and the scripts that every page of the product shares."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def assets(module: str, *names: str) -> list[Path]:
    """The named files of the `assets` folder beside a module, which is given by its `__file__`."""
    return [Path(module).with_name("assets") / name for name in names]


_BASE = assets(__file__, "base.css", "dom.js", "marking.js")
DECISION_VIEW = assets(__file__, "decision.css", "sides.js", "tree.js", "decision.js")
SEARCH = assets(__file__, "search.js")


def render(template: str, **values: Any) -> str:
    """A file of `templates/`, with every value escaped."""
    return _environment().get_template(template).render(values)


def page(title: str, body: str, files: Sequence[Path] = (), data: Any = None) -> str:
    """A whole page that loads nothing else, with the .css and .js `files` inside it.

    The scripts share one scope, and find `data` in `pageData`. `body` is trusted, so users' text
    belongs in `data` or in a template.
    """
    style, script = (
        "\n".join(f.read_text(encoding="utf-8") for f in (*_BASE, *files) if f.suffix == suffix)
        for suffix in (".css", ".js")
    )
    policy = (
        "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; "
        f"style-src '{_hash(style)}'; script-src '{_hash(script)}'"
    )
    return render(
        "page.html", title=title, body=body, style=style, script=script, data=data, policy=policy
    )


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["percent"] = "{:.1%}".format
    environment.filters["thousands"] = "{:,}".format
    return environment
