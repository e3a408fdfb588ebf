"""Delimited text and workbooks, as people and programs save them."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import EopError
from eop_py.toolkit.tables import read_table

HEADER = ["id", "text", "hypothesis", "label"]
PAIRS = [
    ("007", '"Look; a heron, | there', "NA", "entailment"),
    ("8", "Two lines,\nof text", 'A 12" pipe', "neutral"),
    ("9", '"All in quotes"', "Crème fraîche", None),
]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@given(
    separator=st.sampled_from("\t,;|"),
    end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    spelt=st.sampled_from([str.lower, str.upper, " {} ".format]),
    above=st.lists(st.sampled_from([[], [""] * 4, ["Herons, 2nd; draft"], ["By", "us"]])),
    blank=st.sampled_from([[], [""] * 4, [" "]]),
    order=st.permutations(range(4)),
)
def test_how_a_table_was_saved_changes_nothing(
    tmp_path_factory, separator, end, quoting, encoding, spelt, above, blank, order
):
    rows = [[row[index] for index in order] for row in [list(map(spelt, HEADER)), *PAIRS]]
    rows = [*above, *rows[:2], blank, *rows[2:], blank]
    path = tmp_path_factory.getbasetemp() / "saved.txt"
    path.write_bytes(
        table(rows, delimiter=separator, lineterminator=end, quoting=quoting).encode(encoding)
    )
    assert [(p.id, p.text, p.hypothesis, p.label) for p in eop_py.read_pairs(path)] == PAIRS


def cells(alphabet):
    return st.text(alphabet, min_size=1, max_size=6).map(str.strip).filter(bool)


def texts_read(folder, content):
    (folder / "any.tsv").write_bytes(content.encode())
    return [(pair.text, pair.hypothesis) for pair in eop_py.read_pairs(folder / "any.tsv")]


@given(st.lists(st.tuples(cells('a" ,;\n'), cells('b" ,;\n')), min_size=1), st.sampled_from("\t,;"))
def test_any_quoted_table(tmp_path_factory, rows, separator):
    content = table([HEADER[1:3], *rows], delimiter=separator)
    assert texts_read(tmp_path_factory.getbasetemp(), content) == rows


@given(st.lists(st.tuples(cells('a" ,'), cells('b" ,'))), st.sampled_from(["", "A title\n"]))
def test_any_bare_table_with_a_stray_quote(tmp_path_factory, rows, title):
    rows = [*rows, ('She said "go" twice', '"Go, she said')]
    content = title + "".join("\t".join(row) + "\n" for row in [HEADER[1:3], *rows])
    assert texts_read(tmp_path_factory.getbasetemp(), content) == rows


@pytest.mark.parametrize("title", ["", "A title\n"])
@pytest.mark.parametrize(
    "rows",
    [
        [('"It opens here', "a"), ("Between", "b"), ('and closes here"', "c")],
        [('"It opens here', 'and closes here"')],
        [('A 12" pipe', '"A ""pipe"""')],
        [('"A whole quotation."', "Someone spoke.")],
    ],
)
def test_bare_quotes_that_happen_to_pair_up(tmp_path, rows, title):
    content = title + "".join("\t".join(row) + "\n" for row in [HEADER[1:3], *rows])
    assert texts_read(tmp_path, content) == rows


@pytest.mark.parametrize(
    "content",
    [
        'text\thypothesis\r\n"One, two"\tx y\r\n"Three, four"\tz\r\n',
        '"text"\t"hypothesis"\n"One, two"\t"x y"\n"Three, four"\t"z"\n',
        'text, hypothesis\r"One, two", "x y" \r"Three, four", z\r',
        "sep=;\ntext;hypothesis;\nOne, two;x y;\nThree, four;z\n",
    ],
)
def test_other_programs_tables(tmp_path, content):
    assert texts_read(tmp_path, content) == [("One, two", "x y"), ("Three, four", "z")]


@pytest.mark.parametrize("quoted", [False, True])
def test_long_tables_of_each_kind(tmp_path, quoted):
    rows = [HEADER[1:3], *[('She said "go"', "b")] * 50, ('"Go"', "b")]
    bare = "".join("\t".join(row) + "\n" for row in rows)
    assert texts_read(tmp_path, table(rows, delimiter="\t") if quoted else bare) == rows[1:]


@pytest.mark.parametrize(
    ("row", "separator"),
    [(('He said "no" \nand left', "b"), ","), ((";|", ",a\na;,"), ";"), (("a|;", "a\n|"), "|")],
)
def test_quoted_cells_that_look_like_something_else(tmp_path, row, separator):
    content = table([HEADER[1:], (*row, "neutral")], delimiter=separator)
    assert texts_read(tmp_path, content) == [row]


def test_bare_quotes_with_another_separator(read):
    assert read('text|hypothesis\n"Go|b\nc|d\n') == [("1", '"Go', "b", None), ("2", "c", "d", None)]


def test_reader_options_overrule_what_is_found(read):
    reader = {"type": "delimited", "separator": "~", "quoted": False, "encoding": "cp1252"}
    content = 'text~hypothesis\n"é"~b\n'.encode("cp1252")
    assert read(content, reader=reader) == [("1", '"é"', "b", None)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (b"a,b,c,neutral", "4 cells"),
        (b"a,b", "2 cells"),
        (b'"a,b,neutral', "starts with a quote"),
        (b",b,neutral", "text is empty"),
        (b"caf\xe9,b,neutral", "not UTF-8"),
        (b"text,hypothesis,label", "header is repeated"),
    ],
)
def test_a_bad_row_stops_or_is_recorded_alone(read, row, message):
    content = b"text,hypothesis,label\nu,v,e\n" + row + b'\nw,x,e\n"y",z,e\n'
    with pytest.raises(EopError, match=rf"pairs.txt, row 2 \(line 3\): .*{message}"):
        read(content)
    faults = []
    assert [pair[:2] for pair in read(content, on_bad_row=faults.append)] == [
        ("1", "u"),
        ("3", "w"),
        ("4", "y"),
    ]
    assert len(faults) == 1


def test_full_rows_above_the_header_are_not_dropped_silently(read, caplog):
    assert len(read("a,b\ntext,hypothesis\nc,d\n")) == 1
    assert "above the header" in caplog.text


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_workbook_with_notes_a_title_and_a_margin(read):
    rows = [["Title"], [], *([None, *row] for row in [HEADER, *PAIRS, (10.0, 1984, "x", True)])]
    content = workbook(Notes=[["by", "us"]], Data=rows)
    assert read(content, labels={"true": "neutral"}) == [*PAIRS, ("10", "1984", "x", "neutral")]


def test_two_sheets_of_pairs_need_a_choice(read):
    content = workbook(Train=[HEADER, PAIRS[0]], Test=[HEADER, PAIRS[1]])
    with pytest.raises(EopError, match=r"Train, Test.*--reader"):
        read(content)
    assert read(content, reader={"type": "xlsx", "sheet": "Test"}) == [PAIRS[1]]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("Title\nSTATEMENT;By\nSlow, late;x\n", [(3, {"statement": "Slow, late", "By": "x"})]),
        ("statement\nSlow, late\n", [(2, {"statement": "Slow, late"})]),
        (
            'statement\n"Slow, late"\nCold food\n',
            [(2, {"statement": "Slow, late"}), (3, {"statement": "Cold food"})],
        ),
        ("a,b\n", [(1, {"1": "a", "2": "b"})]),
        (workbook(Data=[["Statement"], ["Slow"]]), [(2, {"statement": "Slow"})]),
    ],
    ids=range(5),
)
def test_any_table_by_its_columns(saved, content, rows):
    assert list(read_table(saved(content), ["statement"])) == rows


@pytest.mark.parametrize(
    "content",
    [
        "When the tide turns, the boats come home.\nIf it rains hard, we stay inside.\n",
        "# Notes\n\nAfter the long storm, Mira fixed the roof.\nAs we all know, I paid for it.\n",
        "- buy some more milk, and some rye bread\n- call the old plumber, then pay him\n",
        "The first train was late; the second never came.\n",
        "Though it was late, we paid 1,200 euros for it.\n",
        "Well now my friend, it is all over, sadly.\n",
    ],
)
def test_prose_is_not_cut_into_pairs(read, content):
    with pytest.raises(EopError, match="running text"):
        read(content, "notes.md", gold=False)


@pytest.mark.parametrize(
    ("content", "how"),
    [
        ("A cat sat down,a cat sat there\n", {}),
        ("A cat sat down, A cat sat there\n", {}),
        ("A cat sat down., a cat sat there.\n", {}),
        ("a cat sat down, a cat sat there., yes\n", {}),
        ("text, hypothesis\na cat sat down, a cat sat there.\n", {}),
        ("a cat sat down, a cat sat there\n", {"columns": {"text": "1", "hypothesis": "2"}}),
        ("a cat sat down, a cat sat there\n", {"reader": {"type": "delimited", "separator": ","}}),
    ],
)
def test_a_table_is_not_taken_for_prose(read, content, how):
    ((_, text, hypothesis, _),) = read(content, **how)
    assert [side.lower().strip(".") for side in (text, hypothesis)] == [
        "a cat sat down",
        "a cat sat there",
    ]


@pytest.mark.parametrize("rule", ["|---|---|", "| :-- | --: |", "|-|-|"])
def test_a_markdown_table(read, rule):
    content = f'# Pairs\n\n| Text | Hypothesis |\n{rule}\n| "Go" | a \\| b |\n| c, d | e |\n'
    assert read(content, "pairs.md") == [("1", '"Go"', "a | b", None), ("2", "c, d", "e", None)]


def test_only_a_rule_below_the_header_is_passed_over(read):
    assert read("text | hypothesis\n--- | ---\na | b\n") == [("1", "a", "b", None)]
    assert len(read("text,hypothesis\n-,-\na,b\n---,---\n")) == 3
