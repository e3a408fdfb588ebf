"""JSON, Parquet, data frames and Hugging Face data sets."""

import json

import datasets
import pandas as pd
import pyarrow as pa
import pytest

import eop_py
from eop_py import EopError, Pair

ROWS = [
    {"id": "007", "premise": "NA", "hypothesis": "Né [here]", "label": "neutral", "votes": 3},
    {"id": "8", "premise": "Two\nlines", "hypothesis": "{}", "label": None, "votes": 4},
]
PAIRS = [
    Pair(r["premise"], r["hypothesis"], r["label"], r["id"], {"votes": r["votes"]}) for r in ROWS
]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"version": 1, "data": ROWS}, indent=1),
        "\n".join(json.dumps(row, indent=1) for row in ROWS),
        "\ufeff" + "\r\n\r\n".join(map(json.dumps, ROWS)),
        json.dumps(pd.DataFrame(ROWS).astype(object).replace({float("nan"): None}).to_dict("list")),
        *(pd.DataFrame(ROWS).to_json(orient=o) for o in ("columns", "index", "records")),
    ],
    ids=range(9),
)
def test_json_layouts(saved, content):
    assert eop_py.read_pairs(saved(content)) == PAIRS


@pytest.mark.parametrize("indent", [None, 1])
def test_an_array_longer_than_a_row_may_be(read, indent):
    rows = [{"t": f"{n} " + 'é"' * (n % 700), "h": "b", "x": [True, -1.5e9]} for n in range(2000)]
    assert [p[1] for p in read(json.dumps(rows, indent=indent))] == [row["t"] for row in rows]


def test_bad_json_lines_are_recorded_one_by_one(read):
    good = '{"t": "a", "h": "b"}\n'
    faults = []
    pairs = read(
        '{"t": "a\n' + good + "7\n" + '{"t": 1, "h": "b"}\n' + good, on_bad_row=faults.append
    )
    assert [pair[0] for pair in pairs] == ["2", "5"]
    assert [str(fault).split(", ")[1][:5] for fault in faults] == ["row 1", "row 3", "row 4"]


@pytest.mark.parametrize("cut", [1, 2, 9])
def test_an_array_that_is_cut_short(read, cut):
    with pytest.raises(EopError, match="not valid JSON"):
        read(json.dumps(ROWS)[:-cut])


def test_data_frames_and_their_files(tmp_path):
    frame = pd.DataFrame(ROWS, index=[5, 2])
    frame.to_parquet(tmp_path / "frame")
    for source in (frame, frame.set_index("id"), pa.Table.from_pylist(ROWS), tmp_path / "frame"):
        assert eop_py.read_pairs(source) == PAIRS


def test_hugging_face_class_names(tmp_path):
    rows = {"premise": ["a"] * 3, "hypothesis": ["b"] * 3, "label": [0, 1, -1]}
    names = datasets.ClassLabel(names=["not_entailment", "entailment"])
    data = datasets.Dataset.from_dict(rows).cast_column("label", names)
    data.to_parquet(tmp_path / "hub.parquet")
    sources = [
        data,
        data.with_format("numpy"),
        data.to_iterable_dataset(),
        tmp_path / "hub.parquet",
    ]
    for source in sources:
        assert [p.label for p in eop_py.read_pairs(source)] == [
            "non_entailment",
            "entailment",
            None,
        ]
