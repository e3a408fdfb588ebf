import json

import pytest

CASES = [
    {"sources": ["A secret cat sleeps.", "A man is driving a red car."], "answer": "A man drives."},
    {"sources": "A dog runs.", "answer": "Sure! A secret dog runs. 🐕", "id": 7},
    {"sources": [], "answer": "Yes.", "question": "Is a secret dog running?"},
    {"sources": "A dog runs.", "answer": "I don't know."},
]


def test_results_equal_the_command_lines(adarte, eop, sample_model, tmp_path):
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, CASES)))
    expected = eop("check", "cases.jsonl", "--model", sample_model, "--json").lines
    assert adarte.http.post("/check", json={"cases": CASES}).json() == {"results": expected}
    assert [result["id"] for result in expected] == ["1", "7", "3", "4"]
    assert [result["supported"] for result in expected[2:]] == [False, None]


def test_no_text_reaches_the_disk_or_the_log(adarte):
    assert adarte.http.post("/check", json={"cases": CASES}).status_code == 200
    assert "secret" not in adarte.log
    assert not (adarte.folder / "cache" / "analyses").exists()


def test_a_source_is_a_text_even_if_it_names_a_file(adarte, tmp_path):
    (tmp_path / "notes.txt").write_text("A cat sleeps on the hidden sofa.")
    case = {"sources": str(tmp_path / "notes.txt"), "answer": "A cat sleeps."}
    response = adarte.http.post("/check", json={"cases": [case]})
    assert response.status_code == 200
    assert "sofa" not in response.text


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"sources": "A dog runs."}, "answer"),
        ({"sources": [1], "answer": "A dog runs."}, "sources"),
        ({"sources": "A dog runs.", "answer": "A dog runs. " * 5000}, "limit is 50,000"),
        ({"sources": "A dog runs.", "answer": "Собака бежит по парку."}, "check_multilingual"),
    ],
)
def test_a_bad_case_is_named(adarte, case, message):
    response = adarte.http.post("/check", json={"cases": [CASES[0], case]})
    assert response.status_code == 422
    assert response.json()["field"].startswith("cases[1]")
    assert message in response.json()["detail"]


def test_another_config_can_check_the_answers(start, eop, tmp_path):
    service = start("--check-config", "natural_logic.yaml", "--long-workers", 0)
    (tmp_path / "cases.jsonl").write_text(json.dumps(CASES[0]))
    expected = eop("check", "cases.jsonl", "--config", "natural_logic.yaml", "--json").lines
    assert service.http.post("/check", json={"cases": CASES[:1]}).json() == {"results": expected}
    assert service.ask("a").json()["predictions"][0]["probabilities"]["entailment"] == 0.5
