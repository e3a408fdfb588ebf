"""The entry points for reading pairs: `stream_pairs`, `read_pairs` and `as_pairs`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from eop_py.contracts import registry
from eop_py.contracts.context import Context
from eop_py.contracts.spec import parse_spec
from eop_py.core.pairs import Pair
from eop_py.io.reading.label_spellings import Labels
from eop_py.io.reading.objects import object_rows
from eop_py.io.reading.row_files import parsed_rows, row_file
from eop_py.io.reading.rows import ReadOptions, RowParser
from eop_py.io.reading.sources import STANDARD_INPUT
from eop_py.system.errors import EopError, suggest
from eop_py.system.files import expanded


def stream_pairs(
    source: str | Path,
    *,
    columns: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
    reader: Any = None,
    gold: bool = True,
    on_bad_row: Callable[[EopError], None] | None = None,
) -> Iterator[Pair]:
    """Yield the pairs of a file, of `-` or of a named data set, in bounded memory.

    `columns` maps text, hypothesis, label and id to column names. `labels` maps the file's values
    to labels. `reader` names a reader to use in place of the detected one. With `gold=False`, a
    label that cannot be understood is dropped. A bad row's `EopError` is passed to `on_bad_row`, or
    raised if there is none. A missing or unreadable source always raises `EopError`.
    """
    if source != STANDARD_INPUT and not expanded(source).exists():
        return _named_pairs(str(source), labels)
    return _file_pairs(source, reader, ReadOptions(columns, labels, gold, on_bad_row))


def read_pairs(
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
    reader: Any = None,
    gold: bool = True,
    on_bad_row: Callable[[EopError], None] | None = None,
) -> list[Pair]:
    """Return `stream_pairs`'s pairs as a list, with the same arguments and errors.

    `source` may also be a list of rows, a data frame or a Hugging Face data set.
    """
    options = ReadOptions(columns, labels, gold, on_bad_row)
    if isinstance(source, str | PathLike):
        path = source if isinstance(source, str) else Path(source)
        return list(stream_pairs(path, reader=reader, **vars(options)))
    rows = list(object_rows(source))
    parse = RowParser(options, lambda: rows).pair
    return list(parsed_rows(rows, parse, f"the {type(source).__name__}", "pairs", on_bad_row))


def as_pairs(items: Iterable[Any], *, gold: bool = True) -> Iterator[Pair]:
    """Yield `Pair`s, tuples, dicts or the rows of a data frame as pairs, without adding ids."""
    rows = iter(object_rows(items))
    one_of_each_label: dict[object, Any] = {}
    read_ahead: list[Any] = []

    def rows_again() -> Iterable[Any]:
        read_ahead.extend(rows)  # An iterator cannot be started again.
        return chain(one_of_each_label.values(), read_ahead)

    parser = None
    for number, row in enumerate(chain(rows, read_ahead), 1):
        try:
            if isinstance(row, Pair):
                pair = row
            elif type(row) is tuple and len(row) == 2:
                pair = Pair(*row)
            else:
                parser = parser or RowParser(ReadOptions(gold=gold), rows_again if gold else None)
                pair = parser.pair(row)
                one_of_each_label[pair.label] = row
        except EopError as error:
            raise EopError(f"pair {number}: {error}") from None
        yield pair


def _file_pairs(source: str | Path, chosen: Any, options: ReadOptions) -> Iterator[Pair]:
    parser = RowParser(options, lambda: file.rows())
    with row_file(source, parser.columns.is_header, chosen) as file:
        yield from file.items(parser.pair, "pairs", options.on_bad_row)


def _named_pairs(source: str, labels: Mapping[str, str] | None) -> Iterator[Pair]:
    name, _, split = source.partition(":")
    known = registry.names("dataset")
    if name not in known:
        if re.fullmatch(r"\w+(:[\w-]+)?", source):
            raise EopError(f"'{source}' is neither a file nor a data set. {suggest(name, known)}")
        raise EopError(f"{source} does not exist.")
    dataset = Context().build(parse_spec("dataset", name))
    if split and split not in dataset.splits:
        raise EopError(f"'{name}' has no split '{split}'. {suggest(split, dataset.splits)}")
    pairs = dataset.read(split) if split else dataset.read_all()
    if labels:
        parse = Labels(labels, True, None).parse
        pairs = (replace(pair, label=parse(pair.label)) for pair in pairs)
    yield from pairs
