"""Checked answers beside their sources, as a page that works offline."""

from collections.abc import Iterable

from eop_py.checking.cases import Case
from eop_py.checking.results import CheckResult
from eop_py.report.pages import assets, page

CHECK_VIEW = assets(__file__, "check.css", "source.js", "check.js")
"""What draws one checked answer, here and in the service's page."""


def answers_page(checked: Iterable[tuple[Case, CheckResult]]) -> str:
    """The page holds every answer, and the whole text of every source."""
    texts: dict[str, int] = {}  # Many answers can share one long source.
    answers = [
        {
            "answer": case.answer,
            "question": case.question,
            "sources": [
                source._asdict() | {"text": texts.setdefault(source.text, len(texts))}
                for source in case.sources
            ],
            "result": result.to_dict(),
        }
        for case, result in checked
    ]
    body, *files = assets(__file__, "answers.html", "answers.css", "answers.js")
    data = {"answers": answers, "texts": list(texts)}
    return page("Answer check", body.read_text(encoding="utf-8"), [*CHECK_VIEW, *files], data)
