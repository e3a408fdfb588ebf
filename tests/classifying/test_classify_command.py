import csv
import io
import json
import sys
from codecs import BOM_UTF8
from datetime import date, datetime
from decimal import Decimal

import pyarrow.parquet
import pytest

from support import real_data
from toys import Denial

CLASSES = ("--class", "refund", "--class", "Late_delivery")
TEXTS = {"a.txt": "A refund, please\n\nlate delivery\nlovely weather\n"}
TABLE = (
    "No.;Text;label;note\n"
    '1;"refund; now";refund;=1+1\n'
    "2;;;empty\n"
    '3;"late\ndelivery";late delivery;\n'
    "4;refund again;Late_delivery;\n"
)


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_lines(classify):
    results = classify("a.txt", *CLASSES, "--json", files=TEXTS).lines
    assert [list(result) for result in results] == [["id", "label", "scores"]] * 3
    labels = [(result["id"], result["label"]) for result in results]
    assert labels == [("1", "refund"), ("2", "Late_delivery"), ("3", None)]
    assert classify("a.txt", *CLASSES).out.splitlines()[::2] == [
        "1\trefund 100%\tA refund, please",
        "3\t(no class)\tlovely weather",
    ]


@pytest.mark.parametrize(
    ("content", "flags", "ids"),
    [
        ("refund\nlate delivery\n", (), "12"),
        ("id,message\nx,refund\ny,late delivery\n", (), "xy"),
        ('{"id": 5, "text": "refund"}\n{"text": "late delivery"}\n', (), "52"),
        ("2,refund\n1,late delivery\n", ("--column", 2), "12"),
    ],
)
def test_standard_input(classify, monkeypatch, content, flags, ids):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    results = classify("-", *CLASSES, *flags, "--json").lines
    assert [(each["id"], each["label"]) for each in results] == list(
        zip(ids, CLASSES[1::2], strict=True)
    )


def test_a_table_keeps_its_rows_and_columns(classify, tmp_path):
    classify("a.csv", *CLASSES, "--output", "out.csv", files={"a.csv": TABLE})
    rows = rows_of(tmp_path / "out.csv")
    own, added = ["No.", "Text", "label", "note"], ["score", "p_refund", "p_Late_delivery"]
    assert list(rows[0]) == ["id", *own, "predicted_label", *added]
    assert [list(row.values())[1:6] for row in rows[:3]] == [
        ["1", "refund; now", "refund", "'=1+1", "refund"],
        ["2", "", "", "empty", ""],
        ["3", "late\ndelivery", "late delivery", "", "Late_delivery"],
    ]
    assert rows[0]["score"] == rows[0]["p_refund"]


def test_a_column_that_only_a_later_row_has_is_kept(classify, tmp_path):
    files = {"a.jsonl": '{"text": "refund"}\n{"text": "refund", "shop": "Hull"}\n'}
    classify("a.jsonl", *CLASSES, "--output", "out.csv", files=files)
    assert [row["shop"] for row in rows_of(tmp_path / "out.csv")] == ["", "Hull"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("repeats", [1, 30])
@pytest.mark.parametrize(
    "texts",
    [
        ["Hello,\nA refund, please.\nBye", "late delivery"],
        ["Hi\nrefund", "", "late"],
        ['It says "late"\nagain', "one, two"],
    ],
)
def test_a_single_column_can_have_cells_of_several_lines(
    classify, tmp_path, separator, repeats, texts
):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([each] for each in ["text", *texts * repeats])
    classify("a.csv", *CLASSES, "--output", "out.csv", files={"a.csv": table.getvalue()})
    assert [row["text"] for row in rows_of(tmp_path / "out.csv")] == [
        *filter(None, texts)
    ] * repeats


@pytest.mark.parametrize("separator", ",;|")
@pytest.mark.parametrize(
    "table", ["{0}text\n0{0}refund\n1{0}late\n", "text{0}\nrefund{0}\nlate{0}\n"]
)
def test_a_column_with_no_name_is_not_part_of_the_text(classify, tmp_path, separator, table):
    classify("a.csv", *CLASSES, "--output", "out.csv", files={"a.csv": table.format(separator)})
    assert [row["text"] for row in rows_of(tmp_path / "out.csv")] == ["refund", "late"]


def test_typed_cells_come_back_as_plain_text(classify, tmp_path):
    row = {"text": "refund", "day": date(2026, 3, 4), "at": datetime(2026, 3, 4, 5, 6)}
    row |= {"paid": Decimal("1.50"), "gap": float("nan"), "tags": ["a"], "open": True}
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), tmp_path / "a.parquet")
    classify("a.parquet", *CLASSES, "--output", "out.csv")
    cells = list(rows_of(tmp_path / "out.csv")[0].values())[2:8]
    assert cells == ["2026-03-04", "2026-03-04 05:06:00", "1.50", "", '["a"]', "true"]


def test_a_name_can_start_with_a_hyphen(classify):
    results = classify("a.txt", "--class", "-refund", "--class", "=late", "--json", files=TEXTS)
    assert list(results.lines[0]["scores"]) == ["-refund", "=late"]


@pytest.mark.parametrize("multi", [(), ("--multi",)])
def test_the_labels_of_an_earlier_output_are_not_gold_unless_named(classify, multi):
    classify("a.txt", *CLASSES, *multi, "--output", "out.csv", files=TEXTS)
    assert classify("out.csv", *CLASSES).out.count("\n") == 3
    assert "Accuracy" in classify("out.csv", *CLASSES, "--gold", "label").out


def test_gold_classes_give_metrics(classify):
    outcome = classify("a.csv", *CLASSES, "--json", files={"a.csv": TABLE})
    assert len(outcome.lines) == 4
    assert json.loads(outcome.err.splitlines()[-1])["accuracy"] == pytest.approx(2 / 3)
    assert "Accuracy           66.7%" in classify("a.csv", *CLASSES).out
    assert "Did you mean 'label'" in classify("a.csv", *CLASSES, "--gold", "lable").err


def test_a_column_of_other_categories_is_not_gold(classify):
    outcome = classify("a.csv", *CLASSES, files={"a.csv": "text,category\nrefund,shoes\n"})
    assert (outcome.status, outcome.out.count("\n"), outcome.err) == (0, 1, "")


@pytest.mark.parametrize("output", ["out.csv", "out.tsv", "out.jsonl"])
@pytest.mark.parametrize("multi", [(), ("--multi",)])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_resuming_gives_the_same_file_and_metrics(classify, tmp_path, output, multi, mark):
    table = mark + TABLE.replace("2;;;empty", "2;REFUSE;refund;\n9;short")
    table += "5;last refund;refund;\n"
    arguments = ("a.csv", *CLASSES, *multi, "--output", output, "--bad-rows", "bad", "--json")
    metrics = classify(*arguments, files={"a.csv": table}).json
    whole = (tmp_path / output).read_bytes()
    assert whole.startswith(BOM_UTF8) == (bool(mark) and output != "out.jsonl")
    assert (metrics["texts"], len((tmp_path / "bad").read_text().splitlines())) == (4, 2)
    (tmp_path / output).write_bytes(whole[:-20])
    Denial.read.clear()
    assert classify(*arguments, "--resume").json == metrics
    assert {text for text, _ in Denial.read} == {"last refund"}
    assert (tmp_path / output).read_bytes() == whole
    assert "other flags" in classify(*arguments, "--resume", "--template", "On {}.").err


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.tsv"])
def test_resumed_metrics_do_not_depend_on_the_ids(classify, output):
    rows = [("1", "REFUSE", "delivery"), ("1", "my refund", "refund")]
    rows += [(name, "a delivery", "delivery") for name in ("'=a", "=b", "a\r\nb", " c ", "d\te")]
    lines = [json.dumps({"id": name, "text": text, "gold": gold}) for name, text, gold in rows]
    classes = ("--class", "refund", "--class", "delivery")
    arguments = ("a.jsonl", *classes, "--output", output, "--bad-rows", "bad", "--json")
    metrics = classify(*arguments, files={"a.jsonl": "\n".join(lines)}).json
    assert (metrics["texts"], metrics["accuracy"]) == (6, 1)
    assert classify(*arguments, "--resume").json == metrics


def test_a_warning_about_the_input_is_given_once(classify):
    files = {"a.csv": "id,text,gold\n1,my refund,refund\n1,a delivery,delivery\n"}
    arguments = ("a.csv", "--class", "refund", "--class", "delivery", "--output", "out.csv")
    assert classify(*arguments, files=files).err.count("is used again") == 1


def test_no_input_or_users_file_is_replaced(classify):
    files = TEXTS | {"c.txt": "refund\ndelivery\n", "mine.csv": "id,text,label\n1,a,b\n"}
    for output, message in [
        ("a.txt", "also the input"),
        ("c.txt", "also the input"),
        ("mine.csv", "would be lost"),
    ]:
        assert (
            message in classify("a.txt", "--classes", "c.txt", "--output", output, files=files).err
        )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", "A1\tmoney back\r\n\r\nB2\t\tlost parcel\r\n"),
        ("c.csv", "\ufeffClass;Description;Example 1\nA1;money back;\nB2;;lost parcel\n"),
        ("c.csv", "label,text\nA1,repay me\nB2,lost parcel\nA1,money back\n"),
        ("c.csv", 'team,examples\nA1,"repay me\nmoney back"\nB2,lost parcel\n'),
        ("c.csv", "A1,money back\nB2,lost parcel\n"),
        ("c.jsonl", '{"A1": "money back"}\n\n{"name": "B2", "examples": ["lost parcel"]}\n'),
        ("c", '{\n "A1": "money back",\n "B2": ["lost parcel"]\n}'),
        ("c.yaml", "A1: money back\nB2:\n  examples: [lost parcel]\n"),
        ("c.json", '[{"name": "A1", "description": "money back"}, {"B2": ["lost parcel"]}]'),
    ],
)
def test_a_classes_file_can_describe_them(classify, name, content):
    files = {"a.txt": "my parcel\nmy money back\n", name: content}
    results = classify("a.txt", "--classes", name, "--json", files=files).lines
    assert [result["label"] for result in results] == ["B2", "A1"]
    assert list(results[0]["scores"]) == ["A1", "B2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_is_a_whole_name(classify, encoding):
    names = ["topic", "Billing: fees, taxes", "café", "no"]
    files = TEXTS | {"c.txt": "\r\n".join(["", *names, " "]).encode(encoding)}
    result = classify("a.txt", "--classes", "c.txt", "--class", "x", "--json", files=files).lines[0]
    assert list(result["scores"]) == [*names, "x"]


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ((), "", "--class NAME"),
        (("--class", "a"), "", "only one class"),
        (("--class", "a", "--class", "A"), "", "repeated"),
        ((*CLASSES, "--template", "About"), "", "has no {}"),
        (("--classes", "c.txt"), "\n", "c.txt has no classes"),
        (("--classes", "c.txt"), "a\nb\na\n", "'a' is repeated"),
        (("--classes", "c.txt"), "a\ncaf\xe9\n".encode("cp1252"), "c.txt: the text is not UTF-8"),
        (("--classes", "c.csv"), "class,description\na,x\na,y\n", "'a' is repeated"),
        (("--classes", "c.json"), '{"a": "x", "a": "y"}', "'a' is repeated"),
        (("--classes", "c.yaml"), "a: x\na: y\n", "given twice"),
        (("--classes", "c.csv", "--multi"), "refund,delivery,login\n", "one class a line"),
        (("--class", "a", "--class", "--multi"), "", "needs a name"),
        (("--classes", "gone.txt"), "", "does not exist"),
    ],
)
def test_errors(classify, arguments, content, message):
    files = TEXTS | {f"c.{suffix}": content for suffix in ("txt", "csv", "json", "yaml")}
    outcome = classify("a.txt", *arguments, files=files)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


@real_data
def test_a_named_data_set_has_texts_classes_and_gold(classify):
    name = "banking77:test"
    metrics = classify(name, "--classes", name, "--output", "out.jsonl", "--json").json
    assert (metrics["texts"], len(metrics["per_label"])) == (3080, 77)
