"""`eop predict`."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.decisions import show_decision, show_decision_line
from eop_py.cli.terminal import show_json
from eop_py.core.decision import Decision
from eop_py.core.pairs import Pair
from eop_py.io.bad_rows import BadRows
from eop_py.io.journal import Journal
from eop_py.io.reading import stream_pairs
from eop_py.io.writing import is_device, prediction_writer, refuse_overwriting
from eop_py.runtime.recognizer import Recognizer, with_ids
from eop_py.runtime.saved_model import SavedModel
from eop_py.system.errors import EopError
from eop_py.system.progress_bars import progress

log = logging.getLogger(__name__)

Text = Annotated[str | None, Parameter(allow_leading_hyphen=True, help="One side of one pair.")]


def command(
    file: flags.Source | None = None,
    /,
    *,
    text: Text = None,
    hypothesis: Text = None,
    explain: Annotated[bool, Parameter(help="Give the evidence behind each decision.")] = False,
    output: Annotated[Path | None, Parameter(help="A .jsonl, .csv or .tsv file to write.")] = None,
    resume: Annotated[bool, Parameter(help="Go on with an interrupted --output.")] = False,
    bad_rows: Annotated[
        Path | None, Parameter(help="List refused rows in this file, as JSON lines, and go on.")
    ] = None,
    model: flags.Model = flags.NO_MODEL,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    as_json: flags.Json = False,
) -> None:
    if (text is None) != (hypothesis is None) or (file is None) == (text is None):
        raise EopError("Give either a FILE, or both --text and --hypothesis.")
    resumable = output if output and not is_device(output) else None
    if resume and not (file and resumable):
        raise EopError("--resume needs a FILE to read, and the --output file to go on with.")
    _check_paths(file, output, bad_rows)
    given = [] if file else [Pair(text or "", hypothesis or "")]
    recognizer = model.open()
    with ExitStack() as stack:
        bad = stack.enter_context(BadRows(bad_rows))
        on_bad_row = bad.unreadable if bad_rows else None
        data = recognizer.config.data
        pairs = with_ids(
            layout.read([file], data, gold=False, on_bad_row=on_bad_row) if file else given
        )
        write = _printer(as_json, one_pair=not file)
        journal, done = None, 0
        if resumable:
            signature = repr((_identity(model, recognizer), explain))
            journal = stack.enter_context(Journal(resumable, signature))
            journal.lock()
            if resume and (done := journal.catch_up(pairs, bad.refused)):
                log.info("Going on after the %s decisions in %s.", f"{done:,}", output)
        if output:
            write = stack.enter_context(prediction_writer(output, append=bool(done)))

        def refused(pair: Pair, reason: str) -> None:
            bad.refused(pair, reason)
            if journal:
                journal.note_refused(pair, reason)

        results = recognizer.stream(
            pairs, explain=explain, on_refusal=refused if bad_rows else None
        )
        # Decisions that scroll by in a terminal are their own progress, and a bar would mix in.
        quiet = output or not sys.stdout.isatty()
        advance = stack.enter_context(progress("Deciding")) if quiet else lambda _: None
        for pair, decision in stack.enter_context(closing(results)):
            bad.flush()
            if journal:
                journal.note_decided(pair)
            write(decision)
            advance(1)
            done += 1
        bad.finish()
        if not done:
            raise EopError(f"No pair could be decided. {bad_rows} says why.")


def _check_paths(file: str | None, output: Path | None, bad_rows: Path | None) -> None:
    if output and bad_rows and output.resolve() == bad_rows.resolve():
        raise EopError("--output and --bad-rows name the same file. Give each its own.")
    if bad_rows and bad_rows.is_dir():
        raise EopError(f"{bad_rows} is a folder. Give --bad-rows a file's name.")
    for path in filter(None, (output, bad_rows)):
        refuse_overwriting(path, [file] if file else [])
        if path.is_file() and not is_device(path) and _holds_pairs(path):
            raise EopError(
                f"{path} holds pairs, which would be lost. Give the output another name."
            )


def _holds_pairs(path: Path) -> bool:
    try:
        return any(stream_pairs(path, gold=False))
    except EopError:
        return False


def _identity(model: flags.Model, recognizer: Recognizer) -> object:
    """Whatever the decisions depend on, beside the pairs."""
    if model.model:
        return SavedModel(model.model).manifest["files"]
    parts = [part.fingerprint() for part in recognizer.context.built]
    return recognizer.config.model_dump_json(exclude={"data"}), parts


def _printer(as_json: bool, one_pair: bool) -> Callable[[Decision], None]:
    if as_json:
        return lambda decision: show_json(decision.to_dict())
    return show_decision if one_pair else show_decision_line
