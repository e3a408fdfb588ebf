"""`eop convert`, and files of predictions."""

import csv
import gzip
import io
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import Decision, EopError, Label, Pair
from eop_py.core.pairs import normalise
from eop_py.io.writing import PREDICTIONS, record_writer, write_pairs, written_ids

CSV = "premise,claim,gold,topic\nA cat sat.,A cat rested.,entailment,pets\n"
RECORD = {
    "id": "1",
    "text": "A cat sat.",
    "hypothesis": "A cat rested.",
    "label": "entailment",
    "topic": "pets",
}

texts = st.text(min_size=1).filter(normalise)
names = st.text() | st.sampled_from(["text", "extra.text", "id", "gold_label", "premise", "label"])
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)
pairs = st.builds(
    Pair,
    texts,
    texts,
    st.none() | st.sampled_from(Label),
    st.text(min_size=1),
    st.dictionaries(names, values, max_size=3),
)


@given(st.lists(pairs, min_size=1, max_size=4), st.sampled_from(["jsonl", "json"]))
def test_any_pairs_come_back_from_json_unchanged(tmp_path_factory, written, suffix):
    path = tmp_path_factory.getbasetemp() / f"written.{suffix}"
    write_pairs(written, path)
    assert eop_py.read_pairs(path) == written


@given(st.lists(pairs, min_size=1, max_size=4), st.sampled_from(["csv", "tsv", "xml"]))
def test_other_formats_keep_every_pair_and_label(tmp_path_factory, written, suffix):
    path = tmp_path_factory.getbasetemp() / f"written.{suffix}"
    write_pairs(written, path)
    assert [pair.label for pair in eop_py.read_pairs(path)] == [pair.label for pair in written]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xml"])
def test_awkward_text_survives(tmp_path, suffix):
    written = [
        Pair('"Quoted"', "a\tb\r\nc <&> é", label, f"00{number}", {"task": 'x "y"\n<z>'})
        for number, label in enumerate([*Label, None])
    ]
    write_pairs(written, tmp_path / f"out.{suffix}")
    assert eop_py.read_pairs(tmp_path / f"out.{suffix}") == written


def test_no_cell_is_a_formula_and_no_late_column_is_lost(tmp_path):
    written = [Pair("=A1", "@b", id="+1"), Pair(" -2+3", "b", id="-7", extra={"=x": [1]})]
    write_pairs(written, tmp_path / "out.csv")
    assert list(csv.reader((tmp_path / "out.csv").read_text().splitlines())) == [
        ["id", "text", "hypothesis", "label", "'=x"],
        ["'+1", "'=A1", "'@b", "", ""],
        ["-7", "' -2+3", "b", "", "[1]"],
    ]


def test_convert_prints_json_lines(eop, saved):
    (printed,) = eop("convert", saved(CSV)).lines
    assert list(printed.items()) == list(RECORD.items())


def test_convert_takes_columns_and_labels(eop, saved):
    flags = ("--columns", "text=a,hypothesis=b,label=text", "--labels", "0=neutral")
    assert eop("convert", saved("a,b,text,label\nx,y,0,z\n"), *flags).lines == [
        {"id": "1", "text": "x", "hypothesis": "y", "label": "neutral", "extra.label": "z"}
    ]


def test_convert_prints_nothing_that_commands_a_terminal(eop, saved):
    assert eop("convert", saved("t,h\na\x1b[2J\x9bb,c\n")).out.rstrip("\n").isprintable()


def every_format():
    frame = pd.DataFrame([RECORD])
    book = io.BytesIO()
    frame.to_excel(book, index=False)
    return {
        "csv": CSV.encode(),
        "json": json.dumps([RECORD]).encode(),
        "xml": b'<c><pair value="TRUE" topic="pets"><t>A cat sat.</t>'
        b"<h>A cat rested.</h></pair></c>",
        "xlsx": book.getvalue(),
        "parquet": frame.to_parquet(),
        "gzip": gzip.compress(CSV.encode()),
    }


@pytest.mark.parametrize("kind", every_format())
def test_standard_input_and_pipes(eop, monkeypatch, kind):
    content = every_format()[kind]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert eop("convert", "-").lines == [RECORD]
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[content], daemon=True).start()
    assert eop("convert", "pipe").lines == [RECORD]


def test_device_files():
    command = [
        Path(sys.executable).with_name("eop"),
        "convert",
        "/dev/stdin",
        "--output",
        "/dev/stdout",
    ]
    done = subprocess.run(command, input=CSV, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == RECORD


def test_an_output_never_overwrites_its_input(eop, saved, monkeypatch):
    source = saved(CSV, "in.csv")
    Path("link.csv").hardlink_to(source)
    with source.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        for given_as in (source, "-"):
            assert "also the input" in eop("convert", given_as, "--output", "link.csv").err
    assert source.read_text() == CSV


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xml", "out.xlsx"])
def test_a_failed_convert_leaves_the_earlier_output(eop, saved, tmp_path, name):
    earlier = saved("earlier", name)
    assert eop("convert", saved(CSV + "a,b,wrong,c\n"), "--output", name).status == 2
    assert earlier.read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_convert_turns_a_config_into_yaml(eop):
    assert (
        eop("convert", eop_py.shipped_folder() / "adarte_sick.xml", "--output", "c.yaml").status
        == 0
    )
    assert eop_py.load_config("c.yaml").eda.type == "adarte"


IDS = ["007", "=1", "'=1", 'a "b"\nc', "é", '",']


def decide(path, ids, labels=eop_py.TWO_WAY, **how):
    with record_writer(path, PREDICTIONS, **how) as write:
        for name in ids:
            write(Decision.from_row(name, labels, [1 / len(labels)] * len(labels)).to_dict())


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "tsv"])
def test_predictions_go_on_after_a_cut_at_any_byte(tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    decide(path, IDS)
    whole = path.read_bytes()
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        done = list(written_ids(path, PREDICTIONS))
        assert done == IDS[: len(done)]
        decide(path, IDS[len(done) :], append=True)
        assert path.read_bytes() == whole


def test_prediction_columns(tmp_path):
    decide(tmp_path / "out.csv", ["=1"])
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "id,label,p_entailment,p_non_entailment,abstained",
        "'=1,non_entailment,0.5,0.5,false",
    ]
    with pytest.raises(EopError, match="same model"):
        decide(tmp_path / "out.csv", ["2"], eop_py.THREE_WAY, append=True)


@pytest.mark.parametrize("content", ["my notes", json.dumps(RECORD) + '\n{"id', json.dumps(RECORD)])
def test_another_kind_of_file_is_not_trimmed(saved, content):
    path = saved(content, "out.jsonl")
    with pytest.raises(EopError, match="not a file of predictions"):
        list(written_ids(path, PREDICTIONS))
    assert path.read_text() == content


def test_a_failure_before_any_decision_leaves_the_earlier_predictions(saved):
    path = saved("earlier", "out.jsonl")
    with pytest.raises(EopError), record_writer(path, PREDICTIONS):
        raise EopError("a bad first row")
    assert path.read_text() == "earlier"
