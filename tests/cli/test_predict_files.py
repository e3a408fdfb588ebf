import json
import subprocess
from pathlib import Path

import pytest

import eop_py
import probes
from eop_py.io.writing import write_pairs
from probes import Diary, long_pairs, wait_until


def write_rows(texts, name="in.jsonl"):
    rows = ({"id": f"r{n}", "text": t, "hypothesis": "y" * (n + 1)} for n, t in enumerate(texts))
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def lines(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def ids(name):
    return [line["id"] for line in lines(name)]


def cut(name, share):
    whole = Path(name).read_bytes()
    Path(name).write_bytes(whole[: int(len(whole) * share)])
    return whole


@pytest.fixture
def predict(eop, tmp_path):
    Path("c.yaml").write_text(json.dumps(probes.config(tmp_path)))
    return lambda *more: eop("predict", "in.jsonl", "--config", "c.yaml", *more)


@pytest.mark.parametrize(("bad", "named"), [("REFUSE", "Pair r2: "), (" ", "row 3")])
def test_by_default_a_bad_row_stops_the_run_which_resumes_once_it_is_mended(predict, bad, named):
    write_rows(["a", "b", bad, "d"])
    stopped = predict("--output", "out.jsonl")
    assert (stopped.status, ids("out.jsonl")) == (2, ["r0", "r1"])
    assert named in stopped.err
    write_rows("abcd")
    assert predict("--output", "out.jsonl", "--resume").status == 0
    assert lines("out.jsonl") == predict("--json").lines


def test_bad_rows_records_both_kinds_and_goes_on(predict):
    write_rows(["REFUSE", "b", " ", "d"])
    done = predict("--json", "--bad-rows", "bad.jsonl")
    assert (done.status, [line["id"] for line in done.lines]) == (0, ["r1", "r3"])
    assert "no decision: 2" in done.err
    errors = {line["id"]: line["error"] for line in lines("bad.jsonl")}
    assert errors["r0"] == "it is too large"
    assert "row 3" in errors[None]
    write_rows("ab")
    predict("--bad-rows", "bad.jsonl")
    assert lines("bad.jsonl") == []


def test_only_bad_rows_is_an_error(predict):
    write_rows(["REFUSE"])
    Path("out.jsonl").write_text("earlier")
    assert predict("--bad-rows", "bad.jsonl", "--output", "out.jsonl", "--force").status == 2
    assert (ids("bad.jsonl"), Path("out.jsonl").read_text()) == (["r0"], "earlier")


@pytest.mark.parametrize("texts", [["REFUSE", "a"], [" ", "a"], []])
def test_a_run_that_decides_nothing_spares_the_earlier_output(predict, texts):
    write_rows("abcd")
    predict("--output", "out.jsonl")
    before = {path: path.read_bytes() for path in Path().glob("*out*")}
    write_rows(texts)
    assert predict("--output", "out.jsonl").status == 2
    assert {path: path.read_bytes() for path in Path().glob("*out*")} == before


@pytest.mark.parametrize(
    "flags",
    [
        ["--output", "in.jsonl"],
        ["--output", "link.jsonl"],
        ["--bad-rows", "in.jsonl"],
        ["--output", "x.jsonl", "--bad-rows", "./x.jsonl"],
        ["--resume"],
    ],
)
def test_clashing_files_are_refused(predict, flags):
    write_rows("ab")
    Path("link.jsonl").symlink_to("in.jsonl")
    assert predict(*flags).status == 2
    assert [row["text"] for row in lines("in.jsonl")] == ["a", "b"]


@pytest.mark.parametrize("share", [0, 0.02, 0.5, 1])
@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_resuming_from_any_byte_gives_the_whole_run(predict, name, share):
    write_rows(["a", "REFUSE", " ", *"bcdefg", "REFUSE", "h"])
    flags = ("--output", name, "--bad-rows", "bad.jsonl", "--resume")
    predict(*flags)
    bad = sorted(lines("bad.jsonl"), key=str)
    for _ in range(2):
        whole = cut(name, share)
        assert predict(*flags).status == 0
        assert Path(name).read_bytes() == whole
        assert sorted(lines("bad.jsonl"), key=str) == bad


@pytest.mark.parametrize(
    ("texts", "flags", "why"),
    [
        ("aXcd", [], "differs at pair r1"),
        ("a", [], "more pairs"),
        ("abcd", ["--explain"], "another model"),
        ("abcd", ["--set", "abstain_below=0.9"], "another model"),
    ],
)
def test_resume_refuses_other_input_or_settings(predict, texts, flags, why):
    write_rows("abc")
    predict("--output", "out.jsonl")
    write_rows(texts)
    refused = predict("--output", "out.jsonl", "--resume", *flags)
    assert (refused.status, ids("out.jsonl")) == (2, ["r0", "r1", "r2"])
    assert why in refused.err


def test_resume_refuses_a_model_trained_again_and_a_file_of_unknown_origin(eop, tmp_path):
    training = [("a", "b", "entailment"), ("a", "c", "non_entailment")]
    recognizer = eop_py.Recognizer.from_config(probes.config(tmp_path, "Saver"))
    command = ("predict", "in.jsonl", "--model", "model", "--trust-code", "--resume", "--output")
    write_rows("ab")
    recognizer.fit(training).save("model")
    assert eop(*command, "out.jsonl").status == eop(*command, "out.jsonl").status == 0
    Path("copy.jsonl").write_bytes(Path("out.jsonl").read_bytes())
    assert "where it came from" in eop(*command, "copy.jsonl").err
    recognizer.fit(training * 2).save("model")
    assert "another model" in eop(*command, "out.jsonl").err


def test_a_killed_run_resumes_without_deciding_again(predict, tmp_path):
    diary, pairs = Diary(tmp_path), long_pairs(300)
    pairs[250] = eop_py.Pair("HOLD", "y", id="held")
    write_pairs(pairs, "in.jsonl")
    flags = ("--jobs", "1", "--output", "out.jsonl", "--resume")
    command = [probes.EOP, "predict", "in.jsonl", "--config", "c.yaml", *flags]
    with subprocess.Popen(command, env=probes.environment()) as run:
        wait_until(lambda: diary.read("held"))
        rival = predict(*flags)
        run.kill()
    assert "Another run is writing" in rival.err
    kept = Path("out.jsonl").read_bytes().count(b"\n")
    diary.release()
    assert predict(*flags).status == 0
    assert 0 < sum(size for pid, size in diary.read("batch") if pid != run.pid) == 300 - kept < 300
    assert lines("out.jsonl") == predict("--json").lines
