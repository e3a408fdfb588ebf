"""The page for trying a pair, and the one that lays out the OpenAPI description."""

from pathlib import Path
from typing import Any

from jinja2 import Template

from eop_py.report.pages import asset, page


def home(needs_token: bool) -> str:
    return page(
        "Does it follow? · eop-py",
        _own("home.html"),
        style=asset("decision.css") + _own("service.css"),
        script=asset("decision.js") + _own("home.js"),
        data={"needsToken": needs_token},
    )


def reference(description: dict[str, Any]) -> str:
    body = Template(_own("reference.html"), autoescape=True).render(description)
    return page("API · eop-py", body, style=_own("service.css"))


def _own(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")
