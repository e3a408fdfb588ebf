"""The frame, the styles and the scripts that every page of the product shares."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_FOLDER = Path(__file__).parent


def asset(*names: str) -> str:
    """The named files of `assets/`, one after another."""
    return "\n".join((_FOLDER / "assets" / name).read_text(encoding="utf-8") for name in names)


def render(template: str, **values: Any) -> str:
    """A file of `templates/`, with every value escaped."""
    return _environment().get_template(template).render(values)


def page(title: str, body: str, *, style: str = "", script: str = "", data: Any = None) -> str:
    """A whole page that loads nothing and runs only `script`, which finds `data` in `#data`.

    `body`, `style` and `script` are trusted, so users' text belongs in `data` or a template.
    """
    style = asset("base.css") + style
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
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["percent"] = "{:.1%}".format
    environment.filters["thousands"] = "{:,}".format
    return environment
