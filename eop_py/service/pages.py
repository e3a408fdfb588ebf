"""The page for deciding a pair or checking an answer, and the one that describes the API."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from eop_py.checking.page import CHECK_VIEW
from eop_py.checking.source_files import CONVERSION_ADVICE
from eop_py.report.pages import DECISION_VIEW, assets, page
from eop_py.service.examples import EXAMPLE_BODIES
from eop_py.service.gate import OPEN_PATHS

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("assets")), autoescape=True
)


def home(needs_token: bool, max_body: int) -> str:
    body = _TEMPLATES.get_template("home.html").render(needs_token=needs_token)
    styles = assets(__file__, "navigation.css", "home.css")
    scripts = assets(
        __file__,
        "requests.js",
        "text_files.js",
        "form.js",
        "pair_form.js",
        "check_form.js",
        "views.js",
    )
    advice = {start.decode("latin-1"): said for start, said in CONVERSION_ADVICE.items()}
    data = {"needsToken": needs_token, "maxBody": max_body, "conversionAdvice": advice}
    return page("eop-py", body, [*DECISION_VIEW, *CHECK_VIEW, *styles, *scripts], data)


def reference(description: dict[str, Any]) -> str:
    """`description` is the OpenAPI description."""
    examples = {path: json.dumps(body) for path, body in EXAMPLE_BODIES.items()}
    template = _TEMPLATES.get_template("reference.html")
    body = template.render(description, examples=examples, open_paths=OPEN_PATHS)
    files = assets(__file__, "navigation.css", "reference.css", "reference.js")
    return page("API · eop-py", body, files)
