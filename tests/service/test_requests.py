import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

JSON = {"Content-Type": "application/json"}
GOOD = {"text": "a", "hypothesis": "b"}


def test_answers_equal_the_command_lines(adarte, eop, sample_model, sample_test):
    expected = eop("predict", "sample:test", "--model", sample_model, "--json", "--explain").lines

    def ask(pair):
        pairs = [{"text": pair.text, "hypothesis": pair.hypothesis, "id": pair.id}]
        return adarte.http.post("/predict", json={"pairs": pairs, "explain": True}).json()

    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(ask, sample_test)) == [{"predictions": [p]} for p in expected]


def test_no_text_reaches_the_disk_or_the_log(adarte):
    assert adarte.ask("A secret cat sleeps").status_code == 200
    adarte.http.post("/predict?secret", json={"pairs": "secret"})
    assert "secret" not in adarte.log
    assert not (adarte.folder / "cache" / "analyses").exists()


def test_info_health_and_openapi(adarte):
    assert adarte.http.get("/health").json() == {"status": "ok"}
    info = adarte.http.get("/info").json()
    assert (info["eda"], info["knowledge"], len(info["labels"])) == ("adarte", ["wordnet"], 3)
    assert info["limits"]["max_pairs"] == 1000
    description = adarte.http.get("/openapi.json").json()
    assert set(description["paths"]) == {"/predict", "/check", "/classify", "/health", "/info"}
    (prediction,) = adarte.ask("A cat sleeps", explain=True).json()["predictions"]
    assert set(prediction) == set(description["components"]["schemas"]["Prediction"]["properties"])


def test_it_is_warm_before_it_listens_and_only_on_loopback(start):
    service = start()
    assert service.diary.read("batch")
    listening = psutil.Process(service.process.pid).net_connections()
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}


def test_ids_are_places_unless_given(strict):
    answer = strict.http.post("/predict", json={"pairs": [GOOD, GOOD | {"id": 7}, GOOD]}).json()
    assert [prediction["id"] for prediction in answer["predictions"]] == ["1", "7", "3"]


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        ({}, 422, "pairs"),
        ([], 422, "body"),
        ({"pairs": []}, 422, "pairs"),
        ({"pairs": ["a"]}, 422, "pairs[0]"),
        ({"pairs": [GOOD, {"text": "a"}]}, 422, "pairs[1].hypothesis"),
        ({"pairs": [GOOD | {"text": 5}]}, 422, "pairs[0].text"),
        ({"pairs": [GOOD | {"text": " \u200b"}]}, 422, "pairs[0].text"),
        ({"pairs": [GOOD | {"text": "a\ud800"}]}, 422, "pairs[0].text"),
        ({"pairs": [GOOD | {"text": float("nan")}]}, 422, "pairs[0].text"),
        ({"pairs": [GOOD, GOOD | {"text": "REFUSE"}]}, 422, "pairs[1]"),
        ({"pairs": [GOOD], "explain": "yes"}, 422, "explain"),
        ({"pairs": [GOOD], "explian": True}, 422, "explian"),
        ({"pairs": [GOOD] * 4}, 413, "pairs"),
        ({"pairs": [GOOD | {"text": "a" * 5000}]}, 413, "body"),
        (b'{"pairs": [', 400, "body"),
        (b"", 422, "body"),
        (b'{"pairs": "\xff"}', 400, "body"),
        (b"[" * 4000, 400, "body"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_bad_request_names_the_field(strict, body, status, field):
    content = body if isinstance(body, bytes) else json.dumps(body)
    response = strict.http.post("/predict", content=content, headers=JSON)
    assert (response.status_code, response.json()["field"]) == (status, field)
    assert response.json()["detail"].startswith(field)


_TEXT = st.text(st.characters(), max_size=5)
_ANY = st.recursive(
    st.none() | st.booleans() | st.floats() | _TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_TEXT, inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(["text", "hypothesis", "id", "extra"]) | _TEXT, _ANY))
def test_no_body_gets_a_server_error(strict, changes):
    content = json.dumps({"pairs": [GOOD | changes]})
    assert strict.http.post("/predict", content=content, headers=JSON).status_code < 500


def test_a_body_of_unstated_length_is_limited_too(strict):
    assert (
        strict.http.post("/predict", content=iter([b" " * 999] * 6), headers=JSON).status_code
        == 413
    )


def test_a_stalled_body_is_given_up(strict):
    with socket.create_connection(("127.0.0.1", strict.http.base_url.port), 30) as connection:
        connection.sendall(
            b"POST /predict HTTP/1.1\r\nHost: localhost\r\n"
            b"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_a_form_cannot_post(strict):
    assert strict.ask("a", headers={"Content-Type": "text/plain"}).status_code == 415


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:80", 200),
        ("proxy.EXAMPLE", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
    ],
)
def test_only_its_own_names_are_served(strict, host, status):
    assert strict.http.get("/info", headers={"Host": host}).status_code == status


def test_the_token_guards_the_model(start):
    service = start(EOP_TOKEN="sesame")
    for header in (b"", b"Bearer", b"Bearer sesam", b"Basic sesame", b"Bearer \xe9"):
        refused = service.ask("a", headers={"Authorization": header})
        assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert service.ask("a", headers={"Authorization": "bearer sesame"}).status_code == 200
    assert [service.http.get(path).status_code for path in ("/info", "/health")] == [401, 200]
    assert "security" in service.http.get("/openapi.json").json()["paths"]["/predict"]["post"]
    assert "sesame" not in service.log + service.http.get("/").text


def test_faults_at_the_start_are_clear(eop, strict, monkeypatch):
    serve = ("serve", "--config", strict.folder / "c.yaml", "--port", strict.http.base_url.port)
    assert "Choose another --host or --port" in eop(*serve).err
    assert "is empty" in eop(*serve, "--token", "").err
    assert "needs training" in eop("serve", "--config", "adarte_sample.yaml", *serve[3:]).err
    monkeypatch.setitem(sys.modules, "eop_py.service.server", None)
    assert "'serve' extra" in eop(*serve).err


@pytest.mark.parametrize(("kind", "status"), [("Probe", 200), ("Neural", 413)])
def test_a_neural_explanation_costs_its_extra_readings(start, kind, status):
    service = start("--max-tokens", 500, "--long-workers", 0, kind=kind)
    text = "A tall man is walking two dogs along the river."
    assert service.ask(text).status_code == 200
    assert service.ask(text, explain=True).status_code == status
