"""`eop serve` with the AdArte model: one request, 32 clients, and memory over many requests."""

import asyncio
import json
import os
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import psutil
import spacy

import eop_py
from measuring import print_table, served
from workload import adarte_model, arguments, distinct_pairs, megabytes

CLIENTS = 32
HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def request(*pairs: eop_py.Pair) -> bytes:
    given = [{"text": pair.text, "hypothesis": pair.hypothesis} for pair in pairs]
    body = json.dumps({"pairs": given}).encode()
    head = "POST /predict HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


async def exchange(connection: Connection, message: bytes) -> float:
    """Time one request on a bare socket. An HTTP library would cost as much as the service."""
    reader, writer = connection
    start = time.perf_counter()
    writer.write(message)
    head = await reader.readuntil(b"\r\n\r\n")
    body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
    if not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(head + body)
    return time.perf_counter() - start


async def one_at_a_time(port: int, pairs: Sequence[eop_py.Pair], parser: Path) -> list[float]:
    """The median milliseconds of a request, of the bare parse, and of an empty request."""
    language = spacy.load(parser, exclude=["ner"])
    connection = await asyncio.open_connection("127.0.0.1", port)
    times = []
    for pair in pairs:
        start = time.perf_counter()
        list(language.pipe([pair.text, pair.hypothesis]))
        parse = time.perf_counter() - start
        times.append(
            (await exchange(connection, request(pair)), parse, await exchange(connection, HEALTH))
        )
    connection[1].close()
    return [1000 * statistics.median(column) for column in zip(*times, strict=True)]


async def crowd(port: int, pairs: Sequence[eop_py.Pair]) -> float:
    """Pairs a second, when each client sends one pair at a time."""
    messages = iter([request(pair) for pair in pairs])

    async def client() -> None:
        connection = await asyncio.open_connection("127.0.0.1", port)
        for message in messages:
            await exchange(connection, message)
        connection[1].close()

    start = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return len(pairs) / (time.perf_counter() - start)


async def bulk(port: int, pairs: Sequence[eop_py.Pair]) -> float:
    """Pairs a second, when one client sends 1,000 at a time."""
    connection = await asyncio.open_connection("127.0.0.1", port)
    times = [await exchange(connection, request(*part)) for part in eop_py.batches(pairs, 1000)]
    connection[1].close()
    return len(pairs) / sum(times)


def batch_speed(recognizer: eop_py.Recognizer, pairs: Sequence[eop_py.Pair]) -> float:
    start = time.perf_counter()
    recognizer.predict(pairs)
    return len(pairs) / (time.perf_counter() - start)


def measure(model: Path, server: psutil.Process, port: int, requests: int) -> None:
    source: Iterator[eop_py.Pair] = distinct_pairs()

    def take(count: int) -> list[eop_py.Pair]:
        return list(islice(source, count))

    recognizer = eop_py.load(model, jobs=1)
    recognizer.predict(take(100))
    assert recognizer.pipeline
    parser = recognizer.pipeline.resources()[0].fetch()
    single, parse, empty = asyncio.run(one_at_a_time(port, take(300), parser))
    shared = take(3000)
    batch, served = batch_speed(recognizer, shared), asyncio.run(crowd(port, shared))
    fresh = take(3000)
    unserved, in_bulk = batch_speed(recognizer, fresh), asyncio.run(bulk(port, fresh))
    print_table(
        ["Measure", "Service", "Compared with", "Ratio", "Target"],
        [
            [
                "One warm request, ms",
                single,
                f"{parse:.2f} bare parse + {empty:.2f} empty request",
                single / (parse + empty),
                "at most 2",
            ],
            [
                f"{CLIENTS} clients, pairs/s",
                round(served),
                f"{batch:.0f} in batches, also in one process",
                served / batch,
                "at least 0.5",
            ],
            [
                "1,000 pairs a request, pairs/s",
                round(in_bulk),
                f"{unserved:.0f} in batches",
                in_bulk / unserved,
                "at least 0.9",
            ],
        ],
    )
    sizes = []
    for fifth in range(1, 6):
        asyncio.run(crowd(port, take(requests // 5)))
        sizes.append([f"{fifth * (requests // 5):,}", megabytes(server)])
    print()
    print_table(["Distinct requests", "Server's memory, MB"], sizes)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--requests", type=int, default=100_000, help="for the memory table")
    given = parser.parse_args()
    os.environ["EOP_CACHE_MB"] = "0"  # The service uses no cache, so nor may the baseline.
    with tempfile.TemporaryDirectory() as folder:
        model = adarte_model(given.model, Path(folder))
        with served(model) as (server, port):
            measure(model, psutil.Process(server.pid), port, given.requests)


if __name__ == "__main__":
    main()
