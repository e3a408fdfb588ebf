"""Rows of other things than pairs."""

import gzip
import json
from typing import NamedTuple

import pandas as pd
import pytest

from eop_py import EopError
from eop_py.io.reading import row_id, stream_rows

ROWS = [
    {"sources": ["The shop opens at nine.", "It shuts at five."], "answer": "It opens at nine."},
    {"sources": ["Tea is free."], "answer": "Tea costs nothing."},
]


class Case(NamedTuple):
    id: str
    sources: object
    answer: str


def cases(source, **how):
    def parse(row, number):
        if not row.get("answer"):
            raise EopError("the answer is empty")
        return Case(row_id(row.get("id"), number), row["sources"], row["answer"])

    is_header = {"sources", "answer"}.issubset
    return list(stream_rows(source, parse, is_header=is_header, plural="cases", **how))


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("suffix", ["jsonl", "json", "jsonl.gz", "parquet"])
def test_lists_and_nested_values_come_through(saved, suffix, nested, count):
    rows = ROWS[:count]
    if nested:
        rows = [row | {"sources": [{"text": text} for text in row["sources"]]} for row in rows]
    lines = "".join(json.dumps(row) + "\n" for row in rows).encode()
    content = {
        "jsonl": lines,
        "json": json.dumps(rows, indent=1).encode(),
        "jsonl.gz": gzip.compress(lines),
        "parquet": pd.DataFrame(rows).to_parquet(),
    }
    expected = [Case(str(number), **row) for number, row in enumerate(rows, 1)]
    assert cases(saved(content[suffix], f"cases.{suffix}")) == expected


def test_faults_name_their_row_and_line(saved, caplog):
    path = saved("id,sources,answer\na,Tea is free.,Yes\n\nb,Tea is free.,\na,No tea.,No\n")
    with pytest.raises(EopError, match=r"row 2 \(line 4\): the answer is empty"):
        cases(path)
    bad = []
    assert [case.answer for case in cases(path, on_bad_row=bad.append)] == ["Yes", "No"]
    assert len(bad) == 1
    assert "the id 'a' is used again" in caplog.text


def test_a_file_without_rows_is_refused(saved):
    with pytest.raises(EopError, match="has no cases"):
        cases(saved("sources,answer\n"))
