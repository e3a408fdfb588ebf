"""A job that streams items through a model, and that can resume and set bad rows aside."""

import logging
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.terminal import show_json
from eop_py.io.bad_rows import BadRows
from eop_py.io.items import Item
from eop_py.io.journal import Journal
from eop_py.io.reading.row_files import OnBadRow
from eop_py.io.writing import Output, RecordKind, is_device, record_writer
from eop_py.io.writing.outputs import output_format
from eop_py.system.errors import EopError
from eop_py.system.files import expanded
from eop_py.system.progress_bars import progress

log = logging.getLogger(__name__)


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


T = TypeVar("T", bound=Item)
R = TypeVar("R", bound=Result)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Destination:
    output: Path | None = None
    """A .jsonl, .csv or .tsv file to write."""
    resume: bool = False
    """Go on with an interrupted --output."""
    bad_rows: Path | None = None
    """List refused rows in this file, as JSON lines, and go on."""
    force: flags.Force = False

    formats: ClassVar[tuple[str, ...]] = (".jsonl", ".csv", ".tsv")

    def check(self, file: str | None) -> None:
        """Refuse flags that do not go together. Call this before the model is opened."""
        output, bad_rows = (path and expanded(path) for path in (self.output, self.bad_rows))
        if self.resume and not (file and output and not is_device(output)):
            raise EopError("--resume needs a FILE to read, and the --output file to go on with.")
        if output and bad_rows and output.resolve() == bad_rows.resolve():
            raise EopError("--output and --bad-rows name the same file. Give each its own.")
        if bad_rows and bad_rows.is_dir():
            raise EopError(f"{bad_rows} is a folder. Give --bad-rows a file's name.")
        if output:
            output_format(output, self.formats)


PRINTED = Destination()


def run_file_job(
    destination: Destination,
    kind: RecordKind,
    *,
    inputs: Sequence[str | Path],
    read: Callable[[OnBadRow | None], Iterator[T]],
    content: Callable[[T], object],
    stream: Callable[..., Generator[tuple[T, R], None, None]],
    identity: Callable[[], str],
    show: Callable[[R], None],
    as_json: bool,
    activity: str = "Deciding",
    on_set_aside: Callable[[T], None] = lambda _: None,
) -> int:
    """Write or print a result for each item, and return how many rows were set aside.

    `inputs` are the files that no output may replace. `read(on_bad_row)` gives the items, each
    with an id. `stream(items, on_refusal=...)` gives each item with its result, in order, and
    calls `on_refusal(item, reason)` in that same order, or raises if that is None.

    A run is resumed only if `identity()` is the same, and `ascii(content(item))` is the same for
    each finished item. `show` prints a result when there is neither --output nor --json.
    `on_set_aside` gets each item that the model refused, in order, including those of the earlier
    run that is being resumed.
    """
    with ExitStack() as stack:
        bad = stack.enter_context(
            BadRows(destination.bad_rows, force=destination.force, inputs=inputs)
        )

        def set_aside(item: T, reason: str) -> None:
            bad.refused(item, reason)
            on_set_aside(item)

        items = read(bad.unreadable if destination.bad_rows else None)
        output, journal, done = None, None, 0
        write: Callable[[dict[str, Any]], object] | None = show_json if as_json else None
        if destination.output:
            output = Output(
                destination.output,
                kind.name,
                force=destination.force,
                inputs=inputs,
                recognises=kind.recognises,
                check_first=False,
            )
            stack.enter_context(output)
            if not output.is_device:
                journal = stack.enter_context(Journal(output.path, kind, identity(), content))
            # Resuming replaces nothing, so the usual check is skipped. `catch_up` checks instead
            # that the output came from this input and model.
            resuming = bool(destination.resume and journal and journal.exists())
            if not resuming:
                output.check()
            if journal and destination.resume and (done := journal.catch_up(items, set_aside)):
                log.info("Going on after the %s decisions in %s.", f"{done:,}", output.path)
            if done:
                output.start_in_place(append=True)
            write = stack.enter_context(record_writer(output.path, kind, append=bool(done)))

        def refused(item: T, reason: str) -> None:
            set_aside(item, reason)
            if journal:
                journal.note_refused(item, reason)

        results = stream(items, on_refusal=refused if destination.bad_rows else None)
        # Draw no progress bar while results are printed to the terminal, as the two would mix.
        shows_bar = output or not sys.stdout.isatty()
        advance = stack.enter_context(progress(activity)) if shows_bar else lambda _: None
        for item, result in stack.enter_context(closing(results)):
            bad.flush()
            if output and not done:
                output.start_in_place(append=resuming)
            if journal:
                journal.note_decided(item)
            if write:
                write(result.to_dict())
            else:
                show(result)
            advance(1)
            done += 1
        bad.finish()
        if not done:
            raise EopError(f"No {kind.item} could be decided. {destination.bad_rows} says why.")
        return bad.count
