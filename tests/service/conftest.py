import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

import eop_py
import probes


class Service(ExitStack):
    """A real `eop serve` on a free loopback port."""

    def __init__(self, folder, *flags, **variables):
        super().__init__()
        self.folder, self.diary = folder, probes.Diary(folder)
        command = [probes.EOP, "serve", "--port", "0", *map(str, flags)]
        variables["TMPDIR"] = str(folder)
        with (folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env=probes.environment(**variables), stdout=log, stderr=log
            )
        self.enter_context(self.process)
        self.callback(self.process.kill)

    def __enter__(self):
        with ExitStack() as failure:
            failure.callback(self.close)
            probes.wait_until(lambda: "Serving" in self.log or self.process.poll() is not None)
            assert "Serving on http://127.0.0.1:" in self.log, self.log
            failure.pop_all()
        self.url = self.log.partition("Serving on ")[2].split()[0]
        self.http = self.enter_context(httpx.Client(base_url=self.url, timeout=60, trust_env=False))
        return self

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def ask(self, *texts, explain=False, **how):
        return self.http.post("/predict", json=body_of(texts, explain), **how)

    def connect_and_ask(self, *texts):
        """Returns the socket without waiting, so that the client can leave by closing it."""
        body = json.dumps(body_of(texts)).encode()
        head = "POST /predict HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        client = socket.create_connection(("127.0.0.1", self.http.base_url.port))
        client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        return self.enter_context(client)

    def batches(self):
        """The size of each batch that the server's own process has decided."""
        return [size for pid, size in self.diary.read("batch") if pid == self.process.pid]


def body_of(texts, explain=False):
    pairs = [{"text": text, "hypothesis": "y" * len(text)} for text in texts]
    return {"pairs": pairs, "explain": explain}


def probe_service(folder, *flags, kind="Probe", **variables):
    (folder / "c.yaml").write_text(json.dumps(probes.config(folder, kind)))
    return Service(folder, "--config", "c.yaml", *flags, **variables)


@pytest.fixture
def clients():
    with ThreadPoolExecutor(10) as pool:
        yield pool


@pytest.fixture
def start(tmp_path):
    """Starts a service of the probe EDA with the given flags."""
    with ExitStack() as stack:
        yield lambda *flags, **env: stack.enter_context(probe_service(tmp_path, *flags, **env))


@pytest.fixture(scope="session")
def strict(tmp_path_factory):
    limits = ("--max-body", 5000, "--max-pairs", 3, "--max-tokens", 3000, "--body-seconds", 1)
    folder = tmp_path_factory.mktemp("strict")
    with probe_service(folder, *limits, "--allow-host", "Proxy.example") as service:
        yield service


@pytest.fixture(scope="session")
def adarte(sample_model, tmp_path_factory):
    """With the analysis cache switched on, in a cache that shares only the downloads."""
    folder = tmp_path_factory.mktemp("adarte")
    (folder / "cache").mkdir()
    for download in eop_py.cache_folder().iterdir():
        if download.name != "analyses":
            (folder / "cache" / download.name).symlink_to(download)
    cache = {"EOP_CACHE": str(folder / "cache"), "EOP_CACHE_MB": "10"}
    with Service(folder, "--model", sample_model, **cache) as service:
        yield service


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    """With no --config, so nli.yaml for pairs and check.yaml for answers, and with a token."""
    eop_py.Checker.from_config().prepare()  # A download could outlast the wait for the server.
    folder, token = tmp_path_factory.mktemp("default"), "open-sesame"
    with Service(folder, "--long-workers", 0, EOP_TOKEN=token) as service:
        service.token = token
        yield service
