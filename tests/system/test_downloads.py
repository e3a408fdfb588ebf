import hashlib
import http.server
import io
import json
import signal
import subprocess
import sys
import tarfile
import threading
import time
import zipfile

import pytest

from eop_py import CondaPackage, EopError, Resource, WebFolder, WebZip
from eop_py.system.downloads import transfer
from probes import wait_until

CONTENT = b"cat [similar] dog :: 9\n" * 1000
FILES = {"words.txt": hashlib.sha256(CONTENT).hexdigest()}


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("EOP_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("EOP_DATA", raising=False)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = site.pages.get(self.path)
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()

        def do_GET(self):
            site.requests.append(self.path)
            if self.path in site.busy:
                site.busy.remove(self.path)
                self.send_error(503)
                return
            self.do_HEAD()
            if self.path == site.stalled:
                closed.wait()
                return
            time.sleep(site.delay)
            self.wfile.write(site.pages.get(self.path, b"")[: site.cut])

        def log_message(self, *_):
            pass

    site = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    site.pages, site.requests, site.cut, site.delay = {"/words.txt": CONTENT}, [], None, 0
    site.busy, site.stalled, closed = set(), None, threading.Event()
    site.url = f"http://127.0.0.1:{site.server_port}"
    threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
    yield site
    closed.set()
    site.shutdown()
    site.server_close()


def words(*sources):
    return Resource("words", "free for all", FILES, sources)


def fetching_process(url):
    script = (
        f"from eop_py import *; r = Resource('words', 'free', {FILES}, (WebFolder('{url}'),));"
        "print(len((r.fetch() / 'words.txt').read_bytes()))"
    ).replace("*", "Resource, WebFolder")
    return subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE)


def test_a_neighbours_plugins_files_are_listed_and_fetched(server, eop, tmp_path, monkeypatch):
    monkeypatch.setattr("toys.SharedWords.resources", lambda _: [words(WebFolder(server.url))])
    (tmp_path / "toy.yaml").write_text("{eda: toys:Subset, neighbours: toys:SharedWords}")

    def folders(action):
        rows = eop("resources", action, "--config", "toy.yaml", "--json").json["resources"]
        return {row["name"]: row["folder"] for row in rows}

    assert (folders("list"), server.requests) == ({"words": None}, [])
    assert folders("fetch") == folders("list") == {"words": str(tmp_path / "cache" / "words")}
    assert (tmp_path / "cache" / "words" / "words.txt").read_bytes() == CONTENT


def test_folders_of_one_corpus_are_fetched_and_kept_apart(server):
    parts = [Resource(f"corpus/{name}", "free", FILES, (WebFolder(server.url),)) for name in "ab"]
    assert [part.fetch().name for part in parts * 2] == list("abab")
    assert len(server.requests) == 2


def test_fetched_once_with_its_terms(server, caplog):
    resource = words(WebFolder(server.url))
    assert resource.locate() is None
    assert (resource.fetch() / "words.txt").read_bytes() == CONTENT
    assert resource.fetch() == resource.locate()
    assert len(server.requests) == caplog.text.count("free for all") == 1


def test_a_damaged_copy_in_the_cache_is_fetched_again(server):
    resource = words(WebFolder(server.url))
    (resource.fetch() / "words.txt").write_text("damaged")
    assert (resource.fetch() / "words.txt").read_bytes() == CONTENT


@pytest.mark.parametrize("fault", ["missing", "altered", "cut short"])
def test_a_failed_download_says_how_to_work_offline_and_keeps_nothing(server, fault):
    server.pages = {} if fault == "missing" else {"/words.txt": CONTENT.upper()}
    server.cut = 100 if fault == "cut short" else None
    resource = words(WebFolder(server.url))
    with pytest.raises(EopError) as error:
        resource.fetch()
    assert all(part in str(error.value) for part in ("words.txt", server.url, "EOP_DATA"))
    assert resource.locate() is None


def test_the_next_source_is_tried(server):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("inner/words.txt", CONTENT)
    server.pages["/words.zip"] = archive.getvalue()
    resource = words(WebFolder(f"{server.url}/gone"), WebZip(f"{server.url}/words.zip", "inner"))
    assert (resource.fetch() / "words.txt").read_bytes() == CONTENT


PACKAGE = "/channel/noarch/words-1.0-0.tar.bz2"
INDEX = "/channel/noarch/repodata.json"


def conda_package(server):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:bz2") as members:
        member = tarfile.TarInfo("share/words.txt")
        member.size = len(CONTENT)
        members.addfile(member, io.BytesIO(CONTENT))
    record = {"name": "words", "version": "1.0", "build": "0", "build_number": 0, "depends": []}
    record |= {"sha256": hashlib.sha256(archive.getvalue()).hexdigest(), "subdir": "noarch"}
    index = {"info": {"subdir": "noarch"}, "packages": {"words-1.0-0.tar.bz2": record}}
    server.pages |= {INDEX: json.dumps(index).encode(), PACKAGE: archive.getvalue()}
    return CondaPackage("words", "1.0", "share", channel=f"{server.url}/channel")


@pytest.mark.parametrize("files", [FILES, {}])
def test_a_conda_package(server, files):
    resource = Resource("words", "free", files, (conda_package(server),))
    package, server.pages[PACKAGE] = server.pages[PACKAGE], b"not the package"
    with pytest.raises(EopError, match="checksum"):
        resource.fetch()
    server.pages[PACKAGE] = package
    (resource.fetch() / "words.txt").write_text("damaged")
    assert (resource.fetch() / "words.txt").read_bytes() == CONTENT


def source_of(page, server):
    return WebFolder(server.url) if page == "/words.txt" else conda_package(server)


@pytest.mark.parametrize("page", ["/words.txt", INDEX, PACKAGE])
def test_a_busy_server_is_asked_again(server, page):
    server.busy = {page}
    assert (words(source_of(page, server)).fetch() / "words.txt").read_bytes() == CONTENT
    assert server.requests.count(page) == 2


@pytest.mark.parametrize("page", ["/words.txt", INDEX, PACKAGE])
def test_a_stalled_download_is_given_up(server, page, monkeypatch):
    monkeypatch.setattr(transfer, "SILENT_SECONDS", 0.5)
    server.stalled = page
    with pytest.raises(EopError, match="timed out"):
        words(source_of(page, server)).fetch()


def test_ctrl_c_stops_a_stalled_conda_download(server, tmp_path):
    server.stalled = PACKAGE
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from eop_py import CondaPackage, Resource;"
        f"Resource('words', 'free', {{}}, ({conda_package(server)!r},)).fetch()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        wait_until(lambda: PACKAGE in server.requests)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=50)[1].endswith(b"KeyboardInterrupt\n")
    assert not list((tmp_path / "cache").glob(".draft*"))


def test_eop_data_is_searched_first_and_checked(server, tmp_path, monkeypatch):
    monkeypatch.setenv("EOP_DATA", f"{tmp_path / 'nothing'}:{tmp_path}")
    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "words.txt").write_bytes(CONTENT)
    assert words(WebFolder(server.url)).fetch() == tmp_path / "words"
    (tmp_path / "words" / "words.txt").write_text("another version")
    with pytest.raises(EopError, match=r"words\.txt is not the expected file"):
        words(WebFolder(server.url)).fetch()
    assert server.requests == []


def test_two_processes_download_once(server):
    server.delay = 0.5
    processes = [fetching_process(server.url) for _ in range(2)]
    assert [int(process.communicate()[0]) for process in processes] == [len(CONTENT)] * 2
    assert len(server.requests) == 1


def test_a_killed_download_leaves_nothing_in_the_way(server, tmp_path):
    server.delay = 5
    with fetching_process(server.url) as process:
        while not server.requests and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    server.delay = 0
    assert (words(WebFolder(server.url)).fetch() / "words.txt").read_bytes() == CONTENT
    assert not list((tmp_path / "cache").glob(".draft*"))
