"""`eop classify`."""

import logging
from codecs import BOM_UTF8, BOM_UTF16_LE
from collections import Counter, deque
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

from cyclopts import Parameter

from eop_py.classifying.class_files import CLASS_COLUMNS, read_classes
from eop_py.classifying.classes import Choice, parse_classes
from eop_py.classifying.classifier import DEFAULT_CONFIG, ZeroShotClassifier
from eop_py.classifying.evaluation import Tally
from eop_py.classifying.result_files import ResultFile, TableRow, without_results
from eop_py.cli import flags
from eop_py.cli.classifications import show_classification, show_metrics
from eop_py.cli.file_job import PRINTED, Destination, run_file_job
from eop_py.config.model import Classify
from eop_py.io.reading.statements import Statement, Statements, find_column, open_statements
from eop_py.io.writing import is_device
from eop_py.io.writing.record_files import separator_of
from eop_py.system.errors import EopError, suggest
from eop_py.system.files import expanded

log = logging.getLogger(__name__)

_GOLD_COLUMNS = ("gold", "gold class", "gold label", *CLASS_COLUMNS)
_ROWS_SURVEYED = 1000


def command(
    file: Annotated[
        str, Parameter(help="One text a line, a table, a named data set, or - for standard input.")
    ],
    /,
    *,
    names: Annotated[list[str] | None, Parameter(name="--class", allow_leading_hyphen=True)] = None,
    classes: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    template: str | None = None,
    multi: bool = False,
    threshold: float | None = None,
    column: str | None = None,
    gold: str | None = None,
    reader: str | None = None,
    destination: Destination = PRINTED,
    model: flags.Model = flags.NO_MODEL,
    as_json: flags.Json = False,
) -> None:
    """
    Parameters
    ----------
    names
        A class's name. Repeat it for each class.
    classes
        A file with one class a line. A table, YAML or JSON can add descriptions and examples.
    template
        The hypothesis, with {} in the class's place. By default "The topic is {}."
    multi
        Score each class by itself, so that a text can have several.
    threshold
        A text gets a label only if the probability that the class fits is at least this. With 0,
        every text gets one. By default 0.2, or 0.5 with --multi.
    column
        The table's column of texts.
    gold
        The table's column of correct classes. The results are scored against it.
    reader
        A reader's name, or YAML with its options. By default it is chosen from the file.
    """
    if not (names or classes):
        raise EopError("There are no classes. Give --class NAME for each, or --classes FILE.")
    if flag := next((name for name in names or () if name.startswith("--")), None):
        raise EopError(f"--class needs a name, and is followed by {flag}.")
    if file == classes == "-":
        raise EopError("The texts and the classes cannot both come from standard input.")
    destination.check(file)
    given = [*(read_classes(classes) if classes else ()), *parse_classes(names or ())]
    Choice.of(given, Classify(), template, multi, threshold)  # to fail before the model is opened
    if not (model.model or model.config):
        model = replace(model, config=DEFAULT_CONFIG)
    output = destination.output and expanded(destination.output)
    is_table = bool(output and separator_of(output))
    with open_statements(file, column, flags.Layout(reader=reader).options(None)["reader"]) as read:
        tally = Tally([each.name for each in given])
        gold = _gold_column(read, gold, tally)
        classifier = ZeroShotClassifier(model.open())
        recognizer = classifier.recognizer
        choice = Choice.of(given, classifier.options, template, multi, threshold)
        columns = _columns(read(_ignore)) if is_table else []
        results = ResultFile(choice, columns, _has_byte_order_mark(file))
        latest: deque[Statement] = deque(maxlen=1)  # the statement whose result is being printed
        refused: Counter[str] = Counter()

        def stream(
            items: Iterator[Statement], **options: Any
        ) -> Generator[tuple[Statement, Any], None, None]:
            for statement, result in classifier.stream_statements(items, choice, **options):
                if gold and not destination.resume:
                    tally.add(statement.cells.get(gold), result)
                latest.append(statement)
                yield statement, TableRow(result, statement.cells) if is_table else result

        run_file_job(
            destination,
            results.kind,
            inputs=[file, *filter(None, [classes]), *model.files(recognizer)],
            read=read,
            content=lambda each: (each.id, each.text, [*map(each.cells.get, columns)]),
            stream=stream,
            identity=lambda: repr(
                (model.identity(recognizer), recognizer.neighbours[0].fingerprint(), choice)
            ),
            show=lambda result: show_classification(result, latest[0].text),
            as_json=as_json,
            activity="Classifying",
            on_set_aside=lambda statement: refused.update([repr(statement)]),
        )
        if gold and output and destination.resume:
            # The metrics must cover the earlier run's results too, so they come from the output.
            # Ids may repeat, so results are matched to statements by position.
            classified = _without(read(_ignore), refused)
            for statement, result in zip(classified, results.read(output), strict=True):
                tally.add(statement.cells.get(gold), result)
    if gold:
        results_are_printed = is_device(output) if output else as_json
        show_metrics(tally.metrics(), as_json=as_json, to_stderr=results_are_printed)


def _without(statements: Iterator[Statement], refused: Counter[str]) -> Iterator[Statement]:
    """Leave out the statements whose `repr` is in `refused`. Equality would miss a NaN cell."""
    for statement in statements:
        if refused[key := repr(statement)]:
            refused[key] -= 1
        else:
            yield statement


def _gold_column(read: Statements, named: str | None, tally: Tally) -> str | None:
    """Return the column of gold classes, if there is one.

    Without --gold, a column counts only if it has a usual name, such as "label", and one of its
    first values names a class.
    """
    head = list(islice(read(_ignore), _ROWS_SURVEYED))
    columns = _columns(iter(head))
    if named:
        if found := find_column(columns, [named]):
            return found
        raise EopError(f"--gold: there is no column '{named}'. {suggest(named, columns)}")
    columns = list(without_results(columns))
    for usual in filter(None, (find_column(columns, [name]) for name in _GOLD_COLUMNS)):
        if any(tally.names_a_class(each.cells.get(usual)) for each in head):
            log.info("The column '%s' holds gold classes, so the metrics will follow.", usual)
            return usual
    return None


def _columns(statements: Iterator[Statement]) -> list[str]:
    """Return the columns of all the rows, since in JSON lines each row can have its own."""
    return list({column: None for each in statements for column in each.cells})


def _has_byte_order_mark(file: str) -> bool:
    if not (path := expanded(file)).is_file():
        return False
    with path.open("rb") as opened:
        return opened.read(3).startswith((BOM_UTF8, BOM_UTF16_LE))


def _ignore(_: EopError) -> None:
    """Bad rows are reported by the pass that classifies."""
