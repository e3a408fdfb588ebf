import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

SOURCES = ["The inn has a garden.", 'It\'s said, "the mill grinds rye".']
GOOD, BAD = "The inn has a garden.", "The inn has a pool."


def write_cases(*answers, name="cases.jsonl"):
    rows = ({"sources": SOURCES, "answer": a, "supported": a == GOOD} for a in answers)
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def test_the_terminal_shows_each_verdict_with_its_file_and_line(check):
    Path("inn.md").write_text("# Inn\n\nThe inn has a garden.\n")
    shown = check("--source", "inn.md", "--answer", f"Sure! {GOOD} [bold]{BAD}\x1b[2J")
    assert shown.status == 0
    for part in (
        "not a claim",
        "✓ supported",
        "inn.md:3",
        "? unsupported",
        "[bold]",
        "Not supported",
    ):
        assert part in shown.out
    assert "\x1b" not in shown.out


@pytest.mark.parametrize(("answer", "status"), [(GOOD, 0), (BAD, 3), ("I don't know.", 0)])
def test_strict_fails_on_an_unsupported_claim(check, answer, status):
    assert check("--source", GOOD, "--answer", answer, "--strict").status == status


def test_the_answer_can_be_piped_in(check, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GOOD.encode())))
    assert check("--source", GOOD, "--answer-file", "-", "--json").json["supported"] is True


@pytest.mark.parametrize("name", ["polcy.md", "docs/refunds", "my notes.txt", "README"])
def test_a_mistyped_file_is_not_taken_for_a_text(check, name):
    refused = check("--source", name, "--answer", GOOD)
    assert (refused.status, "does not exist" in refused.err) == (2, True)


@pytest.mark.parametrize(
    "columns",
    [
        ("question", "answer", "sources"),
        ("user_input", "response", "retrieved_contexts"),
        ("question", "answer", "contexts"),
        ("input", "actual_output", "retrieval_context"),
    ],
)
@pytest.mark.parametrize("form", ["csv", "numpy.csv", "jsonl", "parquet", "xlsx"])
def test_other_tools_columns_and_lists_read_the_same(check, columns, form):
    expected = check(
        "--source",
        SOURCES[0],
        "--source",
        SOURCES[1],
        "--question",
        "What grinds rye?",
        "--answer",
        "The mill.",
        "--json",
    ).json
    assert expected["claims"][0]["citations"][0]["source"] == 1
    sources = np.array(SOURCES) if form == "numpy.csv" else SOURCES
    frame = pd.DataFrame([("What grinds rye?", "The mill.", sources)], columns=columns)
    name = f"cases.{form}"
    writers = {
        "jsonl": lambda: frame.to_json(name, orient="records", lines=True),
        "parquet": lambda: frame.to_parquet(name),
        "xlsx": lambda: frame.to_excel(name),
    }
    writers.get(form, lambda: frame.to_csv(name))()
    assert check(name, "--json").json == expected


def test_a_missing_column_is_named(check):
    Path("cases.csv").write_text("notes,reply\nThe inn has a garden.,The inn has a garden.\n")
    assert "--columns" in check("cases.csv").err
    assert check("cases.csv", "--columns", "sources=notes,answer=reply", "--json").json["supported"]


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_a_file_resumes_and_strict_counts_what_came_before(check, output):
    flags = (write_cases(BAD, GOOD, GOOD), "--output", output, "--strict")
    assert check(*flags).status == 3
    whole = Path(output).read_bytes()
    Path(output).write_bytes(whole[:-30])
    resumed = check(*flags, "--resume")
    assert (resumed.status, "after the 2" in resumed.err) == (3, True)
    assert Path(output).read_bytes() == whole


def test_bad_rows_are_set_aside_and_fail_strict(check):
    name = write_cases(GOOD, ["not", "text"], "Das Gasthaus hat einen Garten und eine Mühle.", GOOD)
    assert "row 2" in check(name).err
    done = check(name, "--bad-rows", "bad.jsonl", "--json", "--strict")
    assert (done.status, [result["id"] for result in done.lines]) == (3, ["1", "4"])
    assert len(Path("bad.jsonl").read_text().splitlines()) == 2


def test_no_input_is_replaced(check):
    Path("inn.txt").write_text(GOOD)
    assert (
        check("--source", "inn.txt", "--answer", GOOD, "--output", "inn.txt", "--force").status == 2
    )
    assert check(write_cases(GOOD), "--output", "cases.jsonl", "--force").status == 2
    assert Path("inn.txt").read_text() == GOOD


def test_run_trains_a_model_that_check_and_evaluate_take(check, eop):
    name = write_cases(*[GOOD, BAD] * 5)
    ran = eop("run", "--config", "words.yaml", "--train", name, "--test", name, "--json").json
    assert (ran["accuracy"], ran["balanced_accuracy"], ran["pairs"]) == (1, 1, 10)
    model = ("--model", "runs/words/model", "--trust-code")
    assert eop("evaluate", name, *model, "--json").json["roc_auc"] == ran["roc_auc"] == 1
    assert "answers" in eop("evaluate", name, *model).out
    trained, plain = eop("check", name, *model, "--json").lines, check(name, "--json").lines
    assert [r["supported"] for r in trained] == [r["supported"] for r in plain]
    assert trained[0]["score"] != plain[0]["score"]


def test_workers_give_the_same_results(check, monkeypatch):
    monkeypatch.setattr("eop_py.checking.checker.BATCH_SIZE", 100)
    name = write_cases(*[GOOD, BAD] * 10)
    assert check(name, "--json", "--jobs", 2).lines == check(name, "--json", "--jobs", 1).lines
