"""Reads cases from a file, a named data set or Python rows, and finds their columns."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from eop_py.checking.cases import Case
from eop_py.core.explanation import Offsets
from eop_py.core.labels import Label
from eop_py.core.pairs import Pair
from eop_py.io.reading import row_id, stream_pairs, stream_rows
from eop_py.io.reading.cells import is_missing
from eop_py.io.reading.label_spellings import Labels
from eop_py.io.reading.objects import object_rows
from eop_py.io.reading.row_files import OnBadRow, parsed_rows
from eop_py.system.errors import EopError, suggest
from eop_py.system.files import expanded
from eop_py.toolkit.tables import name_key

USUAL_NAMES = {
    "sources": (
        *("sources", "retrieved_contexts", "retrieval_context", "contexts", "source", "context"),
        *("documents", "document", "doc", "passages", "evidence", "text", "premise"),
    ),
    "answer": ("response", "actual_output", "answer", "output", "summary", "claim", "hypothesis"),
    "question": ("question", "user_input", "input", "query"),
    "id": ("id",),
    "supported": ("supported", "label"),
    "fault": ("fault", "faults"),
}
"""Each role's column names, by priority. Next to "response", "answer" is the reference answer."""

_PYTHON_STRING = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)
_SUPPORT_SPELLINGS = {"1": "entailment", "0": "non_entailment", "unsupported": "non_entailment"}


def stream_cases(
    source: str | Path,
    *,
    columns: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
    reader: Any = None,
    gold: bool = True,
    on_bad_row: OnBadRow | None = None,
) -> Iterator[Case]:
    """Yield the cases of a file, of `-` or of a named data set, in bounded memory.

    `columns` maps sources, answer, question, id, supported and fault to unusual column names.
    The other arguments, and the errors, are those of `stream_pairs`.
    """
    if source != "-" and not expanded(source).exists():
        return map(_from_pair, stream_pairs(source, labels=labels))
    parser = _CaseParser(columns, labels, gold, lists_as_text=_is_table(source))
    return stream_rows(
        source,
        parser.case,
        is_header=parser.is_header,
        plural="cases",
        reader=reader,
        on_bad_row=on_bad_row,
    )


def as_cases(items: Iterable[Any], *, gold: bool = True) -> Iterator[Case]:
    """Yield `Case`s, `Pair`s, dicts or the rows of a data frame as cases, each with an id."""
    parser = _CaseParser(None, None, gold, lists_as_text=True)

    def parse(row: Any, number: int) -> Case:
        if isinstance(row, Pair):
            row = _from_pair(row)
        if isinstance(row, Case):
            name = str(number) if row.id is None else row.id
            return Case(
                row.sources,
                row.answer,
                row.question,
                id=name,
                supported=row.supported,
                faults=row.faults,
            )
        if not isinstance(row, Mapping):
            raise EopError(f"expected a Case, or a dict with sources and answer, not {row!r:.60}")
        return parser.case(row, number)

    rows = object_rows(items)
    return iter(()) if rows == [] else parsed_rows(rows, parse, "the cases", "cases", None)


def _is_table(source: str | Path) -> bool:
    return not re.search(r"\.(jsonl?|ndjson|parquet)(\.gz)?$", str(source).lower())


class _CaseParser:
    def __init__(
        self,
        columns: Mapping[str, str] | None,
        labels: Mapping[str, str] | None,
        gold: bool,
        *,
        lists_as_text: bool,
    ) -> None:
        self._names: dict[str, Sequence[str]] = dict(USUAL_NAMES)
        self._required = {"sources", "answer", *(columns or ())}
        for role, name in (columns or {}).items():
            if role not in USUAL_NAMES:
                hint = suggest(role, USUAL_NAMES)
                raise EopError(f"--columns takes ROLE=COLUMN, and '{role}' is not a role. {hint}")
            self._names[role] = [name]
        self._labels = Labels(_SUPPORT_SPELLINGS | dict(labels or {}), True, ()) if gold else None
        self._lists_as_text = lists_as_text

    def is_header(self, cells: Sequence[str]) -> bool:
        return self._columns(cells).keys() >= {"sources", "answer"}

    def case(self, row: Mapping[str, Any], number: int) -> Case:
        columns = self._columns(row)
        for role in sorted(self._required - columns.keys()):
            found = row.values() if all(str(key).isdigit() for key in row) else row
            raise EopError(
                f"no column holds the {role}: expected {', '.join(self._names[role][:4])}. "
                f"The row has {', '.join(repr(str(each)[:30]) for each in list(found)[:20])}. "
                f"Name the column with --columns {role}=NAME."
            )
        values: dict[str, Any] = {
            role: row[key] for role, key in columns.items() if not is_missing(row[key])
        }
        sources, answer = values.get("sources"), values.get("answer", "")
        if isinstance(sources, str) and self._lists_as_text:
            sources = _parse_list(sources)
        answer = str(answer) if type(answer) in (int, float) else answer
        label = self._labels.parse(values.get("supported")) if self._labels else None
        case = partial(
            Case, sources, answer, values.get("question"), id=row_id(values.get("id"), number)
        )
        if label is None:
            return case()
        return case(
            supported=label is Label.ENTAILMENT, faults=_faults(values.get("fault"), str(answer))
        )

    def _columns(self, keys: Iterable[Any]) -> dict[str, Any]:
        present = {name_key(str(key)): key for key in reversed(list(keys))}
        return {
            role: present[name]
            for role, names in self._names.items()
            for name in reversed([name_key(name) for name in names])
            if name in present
        }


def _parse_list(cell: str) -> Any:
    """Parse a cell that holds a list of strings in JSON, Python or NumPy syntax.

    Any other cell is returned unchanged.
    """
    inside = cell.strip()
    if not (inside.startswith("[") and inside.endswith("]")):
        return cell
    with suppress(ValueError, RecursionError):
        parsed = json.loads(cell)
        return parsed if all(isinstance(each, str) for each in parsed) else cell
    # NumPy prints no commas, and Python would concatenate the strings, so each is parsed alone.
    if _PYTHON_STRING.sub("", inside[1:-1]).replace(",", "").strip():
        return cell
    try:
        return [ast.literal_eval(string) for string in _PYTHON_STRING.findall(cell)]
    except (ValueError, SyntaxError):
        return cell


def _faults(given: Any, answer: str) -> list[Offsets]:
    """Return the offsets of the faults. Each is given as a piece of the answer or as offsets."""
    given = _parse_list(given) if isinstance(given, str) and given not in answer else given
    found = []
    for fault in [given] if isinstance(given, str) else () if given is None else given:
        if isinstance(fault, str) and fault in answer:
            found += [(answer.index(fault), answer.index(fault) + len(fault))] if fault else []
        elif isinstance(fault, list | tuple) and list(map(type, fault)) == [int, int]:
            found.append((fault[0], fault[1]))
        else:
            raise EopError(f"the fault {fault!r:.60} is not a piece of the answer, nor its offsets")
    return found


def _from_pair(pair: Pair) -> Case:
    return Case(
        pair.text,
        pair.hypothesis,
        pair.extra.get("question"),
        id=pair.id,
        supported=pair.label is Label.ENTAILMENT if pair.label else None,
        faults=_faults(pair.extra.get("faults"), pair.hypothesis),
    )
