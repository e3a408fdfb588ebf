"""`eop check`."""

import logging
import os
import re
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from eop_py.checking.case_files import stream_cases
from eop_py.checking.cases import Case
from eop_py.checking.checker import DEFAULT_CONFIG, Checker
from eop_py.checking.page import answers_page
from eop_py.checking.results import CHECKS, CheckResult
from eop_py.checking.source_files import read_text
from eop_py.cli import flags
from eop_py.cli.check_gate import NO_GATE, Gate, Tally, written_tally
from eop_py.cli.claims import show_result, show_result_briefly
from eop_py.cli.file_job import Destination, run_file_job
from eop_py.io.reading.row_files import OnBadRow
from eop_py.io.writing import Output
from eop_py.system.errors import EopError
from eop_py.system.files import expanded

log = logging.getLogger(__name__)

_LOOKS_LIKE_A_PATH = re.compile(r"[^\s<{\[]*[/\\]\S*|[^\n<{\[]*\S\.[A-Za-z]{2,4}|[\w~.-]+")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class CheckDestination(Destination):
    output: Path | None = None
    """A .jsonl, .csv or .tsv file to write, or a .html page that shows the claims and sources."""

    formats = (*Destination.formats, ".html")

    @property
    def page(self) -> Path | None:
        """The output, if it is a page."""
        return self.output if self.output and self.output.suffix.lower() == ".html" else None

    @property
    def records(self) -> Destination:
        """The destination of each single result. A page is written last, so results are printed."""
        return replace(self, output=None) if self.page else self

    def check(self, file: str | None) -> None:
        if self.page and self.resume:
            raise EopError("--resume cannot go on with a page. Write a .jsonl, .csv or .tsv file.")
        super().check(file)


_PRINTED = CheckDestination()


def command(
    file: Annotated[
        str | None, Parameter(help="A file of cases, a named data set, or - for standard input.")
    ] = None,
    /,
    *,
    source: Annotated[
        list[str] | None,
        Parameter(
            allow_leading_hyphen=True, help="A file, a folder or a text. Repeat it for more."
        ),
    ] = None,
    answer: Annotated[
        str | None, Parameter(allow_leading_hyphen=True, help="The text to check.")
    ] = None,
    answer_file: Annotated[
        str | None, Parameter(allow_leading_hyphen=True, help="A file that holds the answer, or -.")
    ] = None,
    question: Annotated[
        str | None, Parameter(allow_leading_hyphen=True, help="What was asked.")
    ] = None,
    gate: Gate = NO_GATE,
    destination: CheckDestination = _PRINTED,
    model: flags.Model = flags.NO_MODEL,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    as_json: flags.Json = False,
) -> int:
    _check_inputs(file, source, answer, answer_file, question)
    destination.check(file)
    gate.check()
    given = []
    if file is None:
        text = read_text(answer_file) if answer_file else answer or ""
        if not source:
            log.warning("There is no --source, so no claim can be supported.")
        given = [Case(list(map(_source, source or ())), text, question, id="1")]
    if not (model.model or model.config):
        model = replace(model, config=DEFAULT_CONFIG)
    checker = Checker(model.open())
    tally = Tally()
    page, for_page = destination.page, []

    def cases(on_bad_row: OnBadRow | None) -> Iterator[Case]:
        if file is None:
            return iter(given)
        options = layout.options(checker.recognizer.config.data)
        return stream_cases(file, gold=False, on_bad_row=on_bad_row, **options)

    def stream(
        items: Iterator[Case], **options: Any
    ) -> Generator[tuple[Case, CheckResult], None, None]:
        for case, result in checker.stream(items, **options):
            tally[result.supported] += 1
            if page:
                for_page.append((case, result))
            yield case, result

    source_files = [each.name for case in given for each in case.sources if each.name]
    inputs = [*source_files, *filter(None, [file, answer_file]), *model.files(checker.recognizer)]
    with ExitStack() as stack:
        # Open the page first, so that if it may not be replaced, we fail before any checking.
        output = page and stack.enter_context(
            Output(page, "checked answers", force=destination.force, inputs=inputs)
        )
        set_aside = run_file_job(
            destination.records,
            CHECKS,
            inputs=inputs,
            read=cases,
            content=lambda case: (case.id, case.sources, case.answer, case.question),
            stream=stream,
            identity=lambda: repr((model.identity(checker.recognizer), checker.head)),
            show=show_result_briefly if file else show_result,
            as_json=as_json,
            activity="Checking",
        )
        if output:
            output.write_text(answers_page(for_page))
            log.info("Wrote %s. Open it in a browser.", output.path)
    if gate.is_set and destination.resume and destination.output:
        tally = written_tally(destination.output)
    return gate.status(tally, set_aside)


def _check_inputs(
    file: str | None,
    sources: list[str] | None,
    answer: str | None,
    answer_file: str | None,
    question: str | None,
) -> None:
    """Refuse inputs that do not go together."""
    if file and sources and (answer or answer_file):
        raise EopError(f"Write --source before each source, as in --source {file}.")
    if answer and os.path.isfile(expanded(answer)):  # noqa: PTH113 (Path's method raises for a long text)
        raise EopError(f"{answer} is a file. To check what it holds, use --answer-file.")
    if sum(given is not None for given in (file, answer, answer_file)) != 1:
        raise EopError("Give one of: --answer TEXT, --answer-file FILE, or a FILE of cases.")
    if file and (sources or question):
        raise EopError(
            "A FILE of cases has its own sources and questions. "
            "For one answer in a file, use --answer-file."
        )


def _source(given: str) -> str | Path:
    """A path, or else a text. A mistyped file name is an error, and is not taken for a text."""
    if os.path.exists(expanded(given)) and given:  # noqa: PTH110 (Path's method raises for a long text)
        return Path(given)
    if _LOOKS_LIKE_A_PATH.fullmatch(given):
        raise EopError(
            f"The source {given} does not exist. To give a text, write a whole sentence."
        )
    return given
