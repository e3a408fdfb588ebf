"""A short request beside each kind of long one, and the server's work after a client has left."""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from select import select

import psutil

from measuring import print_table, served
from workload import distinct_pairs, megabytes

Request = tuple[str, dict[str, object]]
SECONDS_BESIDE = 3
PAIRS = distinct_pairs()


def prose(words: int) -> str:
    sentences = []
    while words > 0:
        sentences.append(f"{next(PAIRS).text}.")
        words -= len(sentences[-1].split())
    return " ".join(sentences)


def pair(text_words: int, hypothesis_words: int) -> Request:
    return "/predict", {
        "pairs": [{"text": prose(text_words), "hypothesis": prose(hypothesis_words)}]
    }


def case(source_words: int, answer_words: int) -> Request:
    return "/check", {"cases": [{"sources": prose(source_words), "answer": prose(answer_words)}]}


def many_pairs(count: int) -> Request:
    pairs = [{"text": each.text, "hypothesis": each.hypothesis} for each in islice(PAIRS, count)]
    return "/predict", {"pairs": pairs}


def long_requests() -> Iterator[tuple[str, Request, Request]]:
    """A name, the long request, and the short one to send beside it."""
    yield "A text of 10,000 words", pair(10_000, 1), pair(1, 1)
    yield "The same, with a hypothesis of 2,000", pair(10_000, 2000), pair(1, 1)
    yield "1,000 pairs", many_pairs(1000), pair(1, 1)
    yield "A case of 10,000 words, with an answer of 4,000", case(10_000, 4000), case(30, 1)


def send(port: int, request: Request) -> HTTPConnection:
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(
        "POST", request[0], json.dumps(request[1]), {"Content-Type": "application/json"}
    )
    return connection


def seconds(port: int, request: Request) -> float:
    start = time.perf_counter()
    with closing(send(port, request)) as connection:
        response = connection.getresponse()
        body = response.read()
    if response.status != 200:
        raise RuntimeError(body)
    return time.perf_counter() - start


def seconds_beside(port: int, long: Request, short: Request) -> list[float]:
    """The long request's client leaves after `SECONDS_BESIDE`, if it has no answer by then."""
    times = []
    end = time.perf_counter() + SECONDS_BESIDE
    with closing(send(port, long)) as connection:
        while time.perf_counter() < end and not select([connection.sock], [], [], 0.02)[0]:
            times.append(seconds(port, short))
    return times


def cpu_seconds(server: psutil.Process) -> float:
    total = 0.0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # with those of its children that have ended
    return total


def busy_cores(server: psutil.Process) -> float:
    before = cpu_seconds(server)
    time.sleep(0.5)
    return (cpu_seconds(server) - before) / 0.5


def wait_for_long_worker(port: int) -> None:
    """Send a long pair, which waits for the worker to stop, or restarts it if it was killed."""
    seconds(port, pair(1000, 1))


def rows(server: psutil.Process, port: int) -> Iterator[list[object]]:
    for name, long, short in long_requests():
        alone = statistics.median(seconds(port, short) for _ in range(5))
        beside = seconds_beside(port, long, short) or [alone]
        wait_for_long_worker(port)
        with closing(send(port, long)):
            time.sleep(0.3)
        time.sleep(3)
        busy = busy_cores(server)
        yield [name, alone, statistics.median(beside) - alone, max(beside) - alone, busy]
        wait_for_long_worker(port)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", default="nli.yaml")
    parser.add_argument("--model", type=Path, help="in place of --config")
    given = parser.parse_args()
    with served(given.model or given.config) as (process, port):
        server = psutil.Process(process.pid)
        print(f"Memory at the start: {megabytes(server):,.0f} MB\n")
        headers = ["Short alone, s", "Median s more", "Most s more", "Cores busy 3 s after leaving"]
        print_table(["Long request", *headers], rows(server, port))


if __name__ == "__main__":
    main()
