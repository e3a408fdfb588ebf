import json
import sqlite3
from collections import namedtuple
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import eop_py
from eop_py import EopError, Pair
from eop_py.io.reading import as_pairs


def test_unusual_columns_ask_for_the_flag(read):
    content = "Source,Summary,OK\nA cat sat.,A cat rested.,yes\n"
    with pytest.raises(EopError, match=r"'Source', 'Summary', 'OK'.*--columns"):
        read(content)
    columns = {"text": "source", "hypothesis": "summary", "label": "ok"}
    assert read(content, columns=columns) == [("1", "A cat sat.", "A cat rested.", "entailment")]


@pytest.mark.parametrize(
    ("content", "how", "message"),
    [
        ("text,premise,hypothesis\na,b,c", {}, "--columns text=text"),
        ("text,text,hypothesis\na,b,c", {}, "--columns text=text"),
        ("t,h,label,gold\na,b,e,c", {}, "--columns label=label"),
        ("t,h\na,b", {"columns": {"label": "gold"}}, "no column 'gold'"),
        ("t,h\na,b", {"columns": {"txet": "t"}}, "mean 'text'"),
        ("t,h,label\na,b,0", {}, "--labels 0=entailment"),
        ("t,h,label\na,b,e\nc,d,nuetral", {}, r"row 2 .*'nuetral'.*mean 'neutral'"),
        ("t,h,label\na,b,0", {"labels": {"0": "entailmnt"}}, "mean 'entailment'"),
        ("Source,Summary,Entailment\nA cat sat.,It sat.,yes", {}, "--columns"),
        ("t,h,label\n", {}, "has no pairs"),
        ("", {}, "has no pairs"),
    ],
)
def test_what_is_unclear_is_asked(read, content, how, message):
    with pytest.raises(EopError, match=message):
        read(content, **how)


@pytest.mark.parametrize(
    ("content", "columns"),
    [("t,h,label\na,b,0", {}), ("t,h,label,gold\na,b,e,c", {}), ("t,h\na,b", {"label": "gold"})],
)
def test_labels_are_no_obstacle_to_prediction(read, content, columns):
    assert read(content, gold=False, columns=columns) == [("1", "a", "b", None)]


def test_numbers_mean_what_the_user_says(read):
    content = "t,h,label\na,b,0\na,b,1.0\na,b,2\na,b,-1\n"
    pairs = read(content, labels={"0": "entailment", "1": "Neutral", "2": "-"})
    assert [pair[3] for pair in pairs] == ["entailment", "neutral", None, None]


@pytest.mark.parametrize("label", ["-", -1, "", None, "hidden"])
def test_no_gold_label(read, label):
    assert read(json.dumps({"t": "a", "h": "b", "label": label})) == [("1", "a", "b", None)]


def test_columns_by_number_where_there_is_no_header(read):
    columns = {"id": "1", "text": "3", "hypothesis": "4", "label": "2"}
    assert read("x7\te\ta\tb\n", columns=columns) == [("x7", "a", "b", "entailment")]


def test_a_missing_premise_is_not_replaced_by_another_column(read):
    content = (
        '{"premise": "a", "context": "x", "hypothesis": "b"}\n{"context": "x", "hypothesis": "b"}'
    )
    with pytest.raises(EopError, match=r"row 2 .*no 'premise'"):
        read(content)


def test_repeated_ids_are_kept_and_reported_once(read, caplog):
    assert [pair[0] for pair in read("id,t,h\n5,a,b\n5,c,d\n5,e,f\n")] == ["5", "5", "5"]
    assert caplog.text.count("'5' is used again") == 1


def test_a_file_of_only_bad_rows_is_an_error_even_when_going_on(read):
    faults = []
    with pytest.raises(EopError, match=r"row 1 .*--labels"):
        read("t,h,label\n" + "a,b,0\n" * 500, on_bad_row=faults.append)
    assert len(faults) == 100


class Arrows(eop_py.Reader):
    def rows(self, path):
        for line in path.read_text().splitlines():
            yield line.split(" => ")


def test_a_third_partys_reader_only_yields_rows(read):
    reader = eop_py.Spec("arrows", Arrows, eop_py.Options())
    assert read("a => b => NO\nc => d => Unknown", reader=reader) == [
        ("1", "a", "b", "contradiction"),
        ("2", "c", "d", "neutral"),
    ]


def test_python_objects():
    items = [
        Pair("a", "b"),
        ("a", "b"),
        ["a", "b", "NO"],
        {"Premise": "a", "claim": "b", "label": "n"},
    ]
    assert list(as_pairs(iter(items))) == [
        Pair("a", "b", label) for label in (None, None, "contradiction", "neutral")
    ]
    assert list(as_pairs([("a", "b", 0)], gold=False)) == [Pair("a", "b")]
    for wrong in (
        "pairs.csv",
        ("a text", "a hypothesis"),
        {"train": []},
        Pair("a", "b"),
        [("a", 1)],
    ):
        with pytest.raises(EopError):
            list(as_pairs(wrong))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("n y", "non_entailment entailment"),
        ("no yes n", "non_entailment entailment non_entailment"),
        ("n e c", "neutral entailment contradiction"),
        ("n yes no unknown", "neutral entailment contradiction neutral"),
    ],
)
def test_n_is_no_beside_yes_and_neutral_elsewhere(tmp_path, written, meant):
    rows = "".join(f"a,b,{label}\n" for label in written.split())
    (tmp_path / "pairs.csv").write_text(f"text,hypothesis,label\n{rows}")
    assert [pair.label for pair in eop_py.read_pairs(tmp_path / "pairs.csv")] == meant.split()


T, H = "A heron stands in the pond.", "A bird stands."


@pytest.mark.parametrize(
    "names", ["question context answer", "Question passage model_response", "query sources answer"]
)
def test_a_question_is_not_judged_in_place_of_its_answer(read, names):
    question, context, answer = names.split()
    content = json.dumps({question: "What stands?", context: T, answer: H})
    with pytest.raises(EopError, match=f"`eop check`.*hypothesis={answer}"):
        read(content, gold=False)
    assert read(content, columns={"text": context, "hypothesis": answer}) == [("1", T, H, None)]


def test_a_question_is_judged_when_the_answer_is_its_label_or_the_user_says_so(read):
    content = json.dumps({"question": "Is it a bird?", "passage": T, "answer": True})
    assert read(content, columns={"label": "answer"}) == [("1", T, "Is it a bird?", "entailment")]
    assert read(content, columns={"hypothesis": "question"}) == [("1", T, "Is it a bird?", None)]


@pytest.mark.parametrize(
    "wrong",
    [
        [("p1", T, H)],
        [("p1", T, "Birds")],
        [("p1", T, H, "entailment")],
        [("entailment", T, H)],
        [["p1", "池里有鹭。", "有鸟。"]],
        *(([T] * count, [H] * count) for count in (2, 3, 4, 5)),
        *(((T,) * count, (H,) * count) for count in (3, 4)),
        ([T, T], [H, H], ["entailment", "neutral"]),
    ],
)
@pytest.mark.parametrize("gold", [False, True])
def test_values_in_another_order_are_refused(wrong, gold):
    with pytest.raises(EopError, match=r"is no label|unknown label|zip\(texts, hypotheses\)"):
        list(as_pairs(wrong, gold=gold))


@pytest.mark.parametrize(
    "rows",
    [((T, H), (T, H)), [[T, H], [T, H]], ([T, H, "yes"], [T, H, 0]), [(T, H, "faithful")] * 2],
)
def test_rows_that_only_resemble_those_are_read(rows):
    assert [(p.text, p.hypothesis) for p in as_pairs(rows, gold=False)] == [(T, H)] * 2


def test_rows_that_name_their_values_are_read_by_name():
    frame = pd.DataFrame({"hypothesis": [H], "text": [T]})
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        selected = database.execute("SELECT ? AS claim, ? AS evidence", (H, T)).fetchall()
    for rows in (
        frame.itertuples(),
        frame.itertuples(index=False),
        frame.to_records(index=False),
        (row for _, row in frame.iterrows()),
        selected,
        [namedtuple("Unnamed", "left right")(T, H)],
    ):
        assert [(pair.text, pair.hypothesis) for pair in as_pairs(rows)] == [(T, H)]


@pytest.mark.parametrize("blank", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])
def test_a_data_frames_blanks_are_no_label_and_no_id(blank):
    rows = [[T, H, "entailment", "a"], [T, H, blank, blank]]
    frame = pd.DataFrame(rows, columns=["text", "hypothesis", "label", "id"], dtype=object)
    for form in (rows, frame, frame.to_dict("records"), frame.values):
        pairs = eop_py.read_pairs(form)
        assert [(pair.label, pair.id) for pair in pairs] == [("entailment", "a"), (None, "2")]
