import json
import socket

import pytest

from probes import wait_until

TEXTS = ["A secret dog runs.", {"id": 7, "text": "A man drives a car."}, ""]
CLASSES = ["Dogs", {"name": "X_1", "description": "cars", "examples": ["He drives a van."]}]


def ask(service, *texts, classes=("dogs", "cars"), **more):
    return service.http.post("/classify", json={"texts": texts, "classes": classes, **more})


@pytest.mark.parametrize("multi", [False, True])
def test_results_equal_the_command_lines(adarte, eop, sample_model, tmp_path, multi):
    rows = (text if isinstance(text, dict) else {"text": text} for text in TEXTS)
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "c.json").write_text(json.dumps(CLASSES))
    flags = ["--model", sample_model, "--template", "It has {}.", "--json", *["--multi"] * multi]
    expected = eop("classify", "a.jsonl", "--classes", "c.json", *flags).lines
    response = ask(adarte, *TEXTS, classes=CLASSES, template="It has {}.", multi=multi)
    assert response.json() == {"results": expected}
    assert [result["id"] for result in expected] == ["1", "7", "3"]
    assert "secret" not in adarte.log
    assert not (adarte.folder / "cache" / "analyses").exists()


@pytest.mark.parametrize(
    ("change", "status", "field", "message"),
    [
        ({"classes": []}, 422, "classes", "no classes"),
        ({"classes": ["a"]}, 422, "classes", "only one class"),
        ({"classes": ["a", "b", "a"]}, 422, "classes", "repeated"),
        ({"classes": "classes.txt"}, 422, "classes", "list of names"),
        ({"classes": [{"description": "a"}]}, 422, "classes", "no 'name'"),
        ({"template": "About."}, 422, "template", "has no {}"),
        ({"template": "\ud800 {}"}, 422, "template", ""),
        ({"threshold": 2}, 422, "threshold", "1"),
        ({"threshold": True}, 422, "threshold", "number"),
        ({"texts": []}, 422, "texts", "the list is empty"),
        ({"texts": ["a", None]}, 422, "texts[1]", "should be a string"),
        ({"texts": ["a", {"id": 1}]}, 422, "texts[1].text", "required"),
        ({"texts": ["a", "REFUSE"]}, 422, "texts[1]", "too large"),
        ({"texts": ["a"] * 4}, 413, "texts", "limit for a request is 3"),
        ({"classes": list(range(300)), "multi": True}, 413, "texts", "--max-tokens"),
        ({"classes": list(range(500))}, 413, "texts", "--max-tokens"),
    ],
)
def test_a_bad_request_is_named(strict, change, status, field, message):
    body = json.dumps({"texts": ["a"], "classes": ["a", "b"]} | change)
    response = strict.http.post(
        "/classify", content=body, headers={"Content-Type": "application/json"}
    )
    assert (response.status_code, response.json()["field"]) == (status, field)
    assert message in response.json()["detail"]


def test_long_texts_and_large_sets_of_classes_hold_up_no_short_request(start, clients):
    service = start()
    many = {"dogs": [f"Example {n} of a dog." for n in range(300)], "cars": None}
    for count, (text, classes) in enumerate([("HOLD " * 1000, ["a", "b"]), ("HOLD", many)], 1):
        (service.folder / "go").unlink(missing_ok=True)
        before = len(service.diary.read("held"))
        held = clients.submit(ask, service, text, classes=classes)
        wait_until(lambda before=before: len(service.diary.read("held")) > before)
        assert service.ask("short").status_code == 200
        assert ask(service, "two cars").json()["results"][0]["label"] == "cars"
        assert not held.done(), count
        service.diary.release()
        assert held.result().status_code == 200


def test_waiting_requests_keep_their_own_classes(start, clients):
    service = start("--long-workers", 0)
    held = clients.submit(service.ask, "HOLD")
    wait_until(lambda: service.diary.read("held"))
    sets = [["dogs", "cars"], ["cars", "boats"], ["dogs", "cars"]]
    waiting = [clients.submit(ask, service, "cars", classes=classes) for classes in sets]
    service.diary.release()
    assert [list(each.result().json()["results"][0]["scores"]) for each in waiting] == sets
    assert held.result().status_code == 200


def test_work_stops_when_its_client_leaves(start):
    service = start("--long-workers", 0)
    body = json.dumps({"texts": ["TOIL"], "classes": ["a", "b"]}).encode()
    head = "POST /classify HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", service.http.base_url.port)) as client:
        client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        wait_until(lambda: service.diary.read("held"))
    wait_until(lambda: service.diary.read("ended"), 30)
    assert ask(service, "two cars").status_code == 200
    assert len(service.diary.read("held")) == 1


def test_another_config_can_classify(start, tmp_path):
    (tmp_path / "own.yaml").write_text("eda: toys:Subset\nclassify: {template: '{}'}")
    service = start("--classify-config", "own.yaml", "--long-workers", 0)
    batches = service.batches()
    assert ask(service, "two cars").json()["results"][0]["label"] == "cars"
    assert service.batches() == batches


def test_a_missing_encoder_is_named_and_pairs_are_still_served(start, tmp_path):
    encoder = "neighbours={type: meaning, checkpoint: no/such}"
    service = start("--set", encoder, HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path / "empty"))
    for text in ("A dog.", "A dog runs. " * 400):  # The long one goes to a worker.
        response = ask(service, text)
        assert response.status_code == 503
        assert "no/such" in response.json()["detail"]
    assert service.ask("short").status_code == 200
