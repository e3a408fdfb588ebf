"""Pairs as JSON lines, a JSON array, CSV, TSV or RTE XML."""

import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO
from xml.sax.saxutils import escape, quoteattr

from eop_py.core.labels import Label
from eop_py.core.pairs import Pair
from eop_py.io.reading import as_pairs
from eop_py.io.reading.columns import ROLES, resembles_a_role, written_name
from eop_py.io.writing.outputs import Inputs, Output, output_format
from eop_py.io.writing.records import NOT_IN_XML, SEPARATORS, as_text, json_line, row_writer
from eop_py.system.files import expanded

_XML_LABELS = {
    Label.ENTAILMENT: "ENTAILMENT",
    Label.NON_ENTAILMENT: "NONENTAILMENT",
    Label.CONTRADICTION: "CONTRADICTION",
    Label.NEUTRAL: "UNKNOWN",
}
_NOT_IN_XML_NAME = re.compile(
    "[^A-Za-z0-9_.\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0386-\u1fff\u3041-\ud7a3-]"
)


def pair_record(pair: Pair) -> dict[str, Any]:
    record = {"id": pair.id, "text": pair.text, "hypothesis": pair.hypothesis, "label": pair.label}
    for name, value in pair.extra.items():
        record[written_name(name)] = value
    return record


def write_pairs(
    items: Iterable[Any], path: str | Path, *, force: bool = False, inputs: Inputs = ()
) -> None:
    """Write pairs, tuples or dicts to `path`, in the format that its suffix names.

    An earlier file stays whole until the end. Raises `EopError` for an unknown suffix, for a bad
    pair, if `path` is one of the files in `inputs`, or, without `force`, if it would lose a file
    that is not an unchanged earlier output of pairs.
    """
    path, pairs = expanded(path), as_pairs(items)
    suffix = output_format(path, (".jsonl", ".json", *SEPARATORS, ".xml"))
    with (
        # Checked last, since writing the very same bytes again loses nothing.
        Output(path, "pairs", force=force, inputs=inputs, check_first=False) as output,
        output.draft() as draft,
        draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        if suffix in SEPARATORS:
            _write_table(pairs, file, SEPARATORS[suffix])
        elif suffix == ".xml":
            file.writelines(_xml(pairs))
        elif suffix == ".json":
            file.writelines(_json_array(pairs))
        else:
            file.writelines(json_line(pair_record(pair)) + "\n" for pair in pairs)


def _json_array(pairs: Iterable[Pair]) -> Iterator[str]:
    yield "["
    for index, pair in enumerate(pairs):
        yield (",\n" if index else "\n") + json_line(pair_record(pair))
    yield "\n]\n"


def _write_table(pairs: Iterable[Pair], file: TextIO, separator: str) -> None:
    """Writes CSV or TSV. The rows go to a temporary file first, as any pair may add a column."""
    header = dict.fromkeys(ROLES)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for record in map(pair_record, pairs):
            header |= record
            waiting.write(json_line(record) + "\n")
        waiting.seek(0)
        write_row = row_writer(file, separator)
        write_row(header)
        for record in map(json.loads, waiting):
            write_row(map(record.get, header))


def _xml(pairs: Iterable[Pair]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<entailment-corpus>\n'
    for pair in pairs:
        values = {"id": pair.id, "entailment": pair.label and _XML_LABELS[pair.label]}
        for name, value in pair.extra.items():
            values[_attribute_name(name, values)] = value
        attributes = "".join(
            f" {name}={quoteattr(as_text(value))}"
            for name, value in values.items()
            if value is not None
        )
        t, h = (escape(side, {"\r": "&#13;"}) for side in (pair.text, pair.hypothesis))
        element = f"  <pair{attributes}>\n    <t>{t}</t>\n    <h>{h}</h>\n  </pair>\n"
        yield NOT_IN_XML.sub("\ufffd", element)
    yield "</entailment-corpus>\n"


def _attribute_name(column: str, taken: Iterable[str]) -> str:
    """A name that XML allows, and that is not read back as the text or the label."""
    name = _NOT_IN_XML_NAME.sub("_", column)
    while not name[:1].isalpha() or name in taken or name == "xmlns" or resembles_a_role(name):
        name = f"extra.{name}"
    return name
