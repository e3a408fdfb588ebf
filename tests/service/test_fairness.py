"""Long work beside short work. The probe EDA is held, so that only the order of events counts."""

import json
import os
import shutil
import signal
import socket
import subprocess
from concurrent.futures import FIRST_COMPLETED, wait

import httpx
import psutil
import pytest

import eop_py
from probes import alive, wait_until

LONG = "x" * 3000
VERY_LONG = "x" * 60_000
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass {url};
            proxy_read_timeout 600s;
            proxy_http_version 1.1;
            proxy_request_buffering off;
            proxy_max_temp_file_size 0;
        }}
    }}
}}
"""


def put_behind_nginx(service):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        pytest.skip("nginx is not installed. On Debian: apt-get install nginx-light")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (service.folder / "nginx.conf").write_text(NGINX.format(port=port, url=service.url))
    command = [nginx, "-p", service.folder, "-c", "nginx.conf", "-e", "stderr"]
    proxy = service.enter_context(subprocess.Popen(command))
    service.callback(proxy.kill)
    sockets = psutil.Process(proxy.pid).net_connections
    wait_until(lambda: proxy.poll() is not None or "LISTEN" in [s.status for s in sockets()])
    service.http.base_url = f"http://127.0.0.1:{port}"
    assert service.http.get("/health").headers["server"].startswith("nginx")


@pytest.fixture(params=["direct", "nginx"])
def service(request, start):
    service = start()
    if request.param == "nginx":
        put_behind_nginx(service)
    return service


def holder(service, count=1):
    """The process that is held, once that has happened `count` times."""
    wait_until(lambda: len(service.diary.read("held")) == count)
    return psutil.Process(service.diary.processes("held")[-1])


def assert_answers(response, *texts):
    found = [each["probabilities"]["entailment"] for each in response.json()["predictions"]]
    assert found == pytest.approx([1 / (1 + len(text)) for text in texts])


def one_waiting(clients, ask):
    """With --max-queue 1, the second of two is turned away, so the first must be in the queue."""
    (turned_away,), (waiting,) = wait(
        [clients.submit(ask), clients.submit(ask)], 60, FIRST_COMPLETED
    )
    assert turned_away.result().status_code == 429
    return waiting


def test_shorter_requests_are_answered_during_a_very_long_pair(service, clients):
    held = clients.submit(service.ask, "HOLD" + VERY_LONG)
    holder(service)
    assert_answers(service.ask("short"), "short")
    assert_answers(service.ask(LONG), LONG)
    case = {"sources": "A dog runs.", "answer": "An animal moves."}
    assert service.http.post("/check", json={"cases": [case]}).status_code == 200
    assert not held.done()
    service.diary.release()
    assert_answers(held.result(), "HOLD" + VERY_LONG)


def test_work_stops_when_its_client_leaves(service):
    for count, text in enumerate(["TOIL", "TOIL" + VERY_LONG], 1):
        with service.connect_and_ask(text):
            worker = holder(service, count)
        wait_until(lambda count=count: len(service.diary.read("ended")) == count, 30)
    assert_answers(service.ask(VERY_LONG), VERY_LONG)
    assert service.diary.processes("batch")[-1] == worker.pid  # It has stayed warm.

    with service.connect_and_ask("HOLD" + VERY_LONG):  # This one reports no progress.
        holder(service, 3)
    wait_until(lambda: not psutil.Process(service.process.pid).children(), 30)
    assert_answers(service.ask(VERY_LONG), VERY_LONG)
    assert "failed" not in service.log


def test_a_short_case_is_checked_during_one_of_many_claims(start, clients):
    service = start()

    def check(sources, answer):
        return service.http.post("/check", json={"cases": [{"sources": sources, "answer": answer}]})

    source = "HOLD the door of the shop open for " + "the dogs and the cats and " * 5 + "the birds."
    answer = " ".join(f"The door of the shop is open for {n} dogs." for n in range(200))
    held = clients.submit(check, source, answer)
    holder(service)
    assert check("A dog runs.", "An animal moves.").status_code == 200
    assert not held.done()
    service.diary.release()
    assert len(held.result().json()["results"][0]["claims"]) == 200


def test_short_requests_and_steps_of_many_pairs_take_turns(start, clients):
    service = start("--max-queue", 1)
    texts = ["HOLD", *("x" * (1500 + n) for n in range(20))]
    many = clients.submit(service.ask, *texts)
    holder(service)
    short = one_waiting(clients, lambda: service.ask(*"abcdefg"))
    service.diary.release()
    assert_answers(short.result(), *"abcdefg")
    assert_answers(many.result(), *texts)
    _, first, second, *rest = service.batches()
    assert (first, second, sum(rest)) == (2, 7, 19)


def test_short_requests_cannot_starve_one_of_many_pairs(start, clients):
    service = start("--max-queue", 1)
    clients.submit(service.ask, "HOLD")
    holder(service)
    short = one_waiting(clients, lambda: service.ask(*"abcdefg"))
    many = one_waiting(clients, lambda: service.ask(*["x" * 1500] * 2))
    service.diary.release()
    assert (short.result().status_code, many.result().status_code) == (200, 200)
    assert service.batches() == [1, 1, 1, 7, 1]


def test_the_remaining_steps_of_a_client_that_left_are_dropped(start):
    service = start()
    with service.connect_and_ask("TOIL", *["x" * 1500] * 20):
        holder(service)
    assert_answers(service.ask(*["x" * 1501] * 3), *["x" * 1501] * 3)
    assert sum(service.batches()) == 1 + 2 + 3


def test_a_request_of_every_size_of_pair_keeps_its_order_and_its_faults(start):
    service = start()
    texts = [VERY_LONG, "a", LONG, *("x" * n for n in range(1, 300)), LONG + "x"]
    assert_answers(service.ask(*texts), *texts)
    assert service.ask("a", "REFUSE" + LONG, "REFUSE").json()["field"] == "pairs[1]"
    assert service.ask("a", "CRASH secret" + LONG).status_code == 500
    assert "KeyError" in service.log
    assert "secret" not in service.log


def test_steps_and_workers_change_no_result(adarte, sample_model):
    texts = [f"A man drives {n} red cars past the park." for n in range(150)]
    texts.insert(70, " ".join(texts))
    pairs = [{"text": text, "hypothesis": "A man drives a car."} for text in texts]
    expected = eop_py.load(sample_model).predict(pairs, explain=True)
    response = adarte.http.post("/predict", json={"pairs": pairs, "explain": True})
    assert response.json()["predictions"] == [json.loads(json.dumps(e.to_dict())) for e in expected]


def test_a_worker_that_dies_costs_only_its_own_request(start, clients):
    service = start()
    held = clients.submit(service.ask, "HOLD" + LONG)
    os.kill(holder(service).pid, signal.SIGKILL)
    assert held.result().status_code == 500
    assert_answers(service.ask(LONG), LONG)
    (idle,) = psutil.Process(service.process.pid).children()
    idle.kill()
    wait_until(lambda: not alive(idle) and idle.num_threads() == 1)
    assert_answers(service.ask(LONG), LONG)


def test_a_model_that_runs_in_one_process_only_is_still_served(start):
    service = start(kind="HomeboundAtOnce")
    assert "Short requests may wait" in service.log
    assert_answers(service.ask(VERY_LONG, "a"), VERY_LONG, "a")
    assert not psutil.Process(service.process.pid).children()


def test_shutdown_has_a_deadline(start, clients):
    service = start("--shutdown-seconds", 0.2)
    held = [clients.submit(service.ask, text) for text in ("HOLD", "HOLD" + LONG)]
    holder(service, 2)
    (worker,) = psutil.Process(service.process.pid).children()
    service.process.terminate()
    assert [future.result().status_code for future in held] == [503, 503]
    assert service.process.wait(30) == 0
    assert not alive(worker)
    assert not list(service.folder.glob("eop-*"))
    with pytest.raises(httpx.TransportError):
        service.ask("late")


@pytest.mark.parametrize(
    ("route", "field", "long", "short"),
    [("/predict", "pairs", "text", "hypothesis"), ("/check", "cases", "sources", "answer")],
)
def test_a_request_that_costs_too_much_is_refused_unread(strict, route, field, long, short):
    """The body is small, but the text would be read again for each of the sentences."""
    before = strict.batches()
    item = {long: "A dog runs in the park. " * 50, short: "A dog runs. " * 20}
    response = strict.http.post(route, json={field: [item]})
    assert (response.status_code, response.json()["field"]) == (413, field)
    assert "limit for a request is 3,000" in response.json()["detail"]
    assert strict.batches() == before
