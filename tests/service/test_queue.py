"""The probe EDA is held on one request, so that others are sure to wait behind it."""

import os
import signal
from concurrent.futures import FIRST_COMPLETED, wait

import httpx
import psutil
import pytest

from probes import alive, wait_until


def hold(service, clients):
    held = clients.submit(service.ask, "HOLD")
    wait_until(lambda: service.diary.read("held"))
    return held


def fill_queue(service, clients, texts):
    """`texts` has one more than the queue takes, so a 429 shows that the rest are in it."""
    asked = {clients.submit(service.ask, text): text for text in texts}
    (turned_away,), _ = wait(asked, 60, FIRST_COMPLETED)
    response = turned_away.result()
    assert (response.status_code, response.headers["Retry-After"]) == (429, "1")
    del asked[turned_away]
    return asked


def assert_answers(response, text):
    (prediction,) = response.json()["predictions"]
    assert prediction["probabilities"]["entailment"] == pytest.approx(1 / (1 + len(text)))


def test_waiting_requests_form_one_batch(start, clients):
    service = start("--max-queue", 5)
    hold(service, clients)
    asked = fill_queue(service, clients, ["x" * n for n in range(1, 7)])
    assert service.http.get("/health").status_code == 200
    service.diary.release()
    for future, text in asked.items():
        assert_answers(future.result(), text)
    assert service.batches() == [1, 1, 5]


def test_a_bad_request_spoils_no_other_in_its_batch(start, clients):
    service = start("--max-queue", 5)
    hold(service, clients)
    asked = fill_queue(service, clients, ["REFUSE secret", "CRASH secret", "fine"] * 2)
    service.diary.release()
    statuses = {(text, future.result().status_code) for future, text in asked.items()}
    assert statuses == {("REFUSE secret", 422), ("CRASH secret", 500), ("fine", 200)}
    assert "KeyError" in service.log
    assert "secret" not in service.log
    assert_answers(service.ask("next"), "next")


def test_only_those_who_ask_get_explanations(start, clients):
    service = start()
    wishes = [number % 3 == 0 for number in range(40)]
    answers = clients.map(lambda explain: service.ask("a", explain=explain).json(), wishes)
    assert ["explanation" in answer["predictions"][0] for answer in answers] == wishes


def test_sigterm_finishes_accepted_requests(start, clients):
    service = start("--max-queue", 2)
    asked = {hold(service, clients): "HOLD"} | fill_queue(service, clients, ["a", "bb", "ccc"])
    service.process.terminate()
    sockets = psutil.Process(service.process.pid).net_connections
    wait_until(lambda: all(found.status != psutil.CONN_LISTEN for found in sockets()))
    with pytest.raises(httpx.TransportError):
        service.ask("late")
    service.diary.release()
    for future, text in asked.items():
        assert_answers(future.result(), text)
    assert service.process.wait(60) == 0


def test_jobs_decide_side_by_side_and_survive_a_lost_process(start, clients):
    service = start("--jobs", 2, "--long-workers", 0)
    assert service.ask("CRASH").status_code == 500
    held = hold(service, clients)
    assert_answers(service.ask("other"), "other")
    (child,) = psutil.Process(service.process.pid).children()
    os.kill(child.pid, signal.SIGKILL)
    wait_until(lambda: not alive(child))
    service.diary.release()
    assert_answers(held.result(), "HOLD")
    for response in clients.map(service.ask, ["abc"] * 10):
        assert_answers(response, "abc")
