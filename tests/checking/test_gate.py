import json
from pathlib import Path

import pytest

GOOD, BAD, SILENT = "The inn has a garden.", "The inn has a pool.", "I don't know."


def cases(*answers):
    rows = ({"sources": GOOD, "answer": answer} for answer in answers)
    Path("cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return "cases.jsonl"


@pytest.mark.parametrize(("share", "status"), [(0, 0), (0.7, 0), (0.71, 3), (1, 3)])
def test_the_share_itself_passes_and_less_fails(check, share, status):
    done = check(cases(*[GOOD] * 7, *[BAD] * 3), "--min-supported", share, "--json")
    assert (done.status, len(done.lines)) == (status, 10)
    assert "7 of 10 answers" in done.err


def test_refusals_and_bad_rows_count_against_the_share(check):
    flags = (cases(GOOD, SILENT, ["not", "text"], GOOD), "--bad-rows", "bad.jsonl")
    done = check(*flags, "--min-supported", 0.6)
    assert done.status == 3
    assert all(part in done.err for part in ("2 of 4", "No claim: 1.", "Bad row: 1."))


def test_with_both_flags_either_can_fail(check):
    assert check(cases(GOOD, BAD), "--min-supported", 0.5, "--strict").status == 3
    assert check(cases(GOOD, SILENT), "--min-supported", 0.6, "--strict").status == 3
    assert check(cases(GOOD, SILENT), "--min-supported", 0.5, "--strict").status == 0


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_a_resumed_run_counts_what_came_before(check, output):
    file = cases(GOOD, BAD, SILENT, ["not", "text"], GOOD, GOOD)
    flags = (file, "--output", output, "--bad-rows", "bad.jsonl", "--min-supported", 0.5)
    check(*flags)
    Path(output).write_bytes(Path(output).read_bytes()[:-30])
    resumed = check(*flags, "--resume")
    assert resumed.status == 0
    for part in ("after the 4", "3 of 6", "Not supported: 1. No claim: 1. Bad row: 1."):
        assert part in resumed.err


@pytest.mark.parametrize("share", ["90", "-0.1", "nan"])
def test_a_share_out_of_range_is_refused(check, share):
    done = check(cases(GOOD), f"--min-supported={share}")
    assert (done.status, done.out, "from 0 to 1" in done.err) == (2, "", True)
