import random
import subprocess
import sys
from pathlib import Path

import pytest

from eop_py import Pair, Recognizer
from toys import COVERAGE, Splitter

PAIRS = [Pair("a b", "a c"), Pair("a c", "a  b"), Pair("a b", "Ünï 🙂")]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("EOP_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("EOP_CACHE_MB")
    return tmp_path / "cache" / "analyses"


def run(pairs=PAIRS):
    """The analyses, and the texts that had to be parsed for them."""
    Splitter.seen = []
    analysed = Recognizer.from_config(COVERAGE, jobs=1).analyse(pairs)
    return [(pair.t, pair.h) for pair in analysed], Splitter.seen


def test_each_distinct_text_is_parsed_once_ever(cache):
    analyses, parsed = run()
    assert sorted(parsed) == ["a b", "a c", "Ünï 🙂"]
    assert run() == (analyses, [])
    assert cache.stat().st_mode & 0o077 == 0


def test_another_version_of_the_pipeline_parses_again(cache, monkeypatch):
    first = run()
    monkeypatch.setattr(Splitter, "version", "2")
    assert run() == first


@pytest.mark.parametrize("seed", range(12))
def test_damage_anywhere_costs_only_time(cache, seed):
    pairs = [Pair(f"text {number}", "text") for number in range(200)]
    expected, _ = run(pairs)
    rng = random.Random(seed)
    for file in cache.iterdir():
        content = bytearray(file.read_bytes())
        for _ in range(40 if content else 0):
            content[rng.randrange(len(content))] = rng.randrange(256)
        file.unlink()
        file.write_bytes(content)
    assert run(pairs)[0] == expected


def test_a_cache_that_cannot_be_made_is_done_without(cache, caplog):
    cache.parent.write_text("a file is in the way")
    assert len(run()[1]) == 3
    assert "without the analysis cache" in caplog.text


def test_the_oldest_analyses_make_room(cache, monkeypatch):
    monkeypatch.setenv("EOP_CACHE_MB", "1")
    pairs = [Pair(f"text number {number} of many", "text") for number in range(20_000)]
    run(pairs)
    assert run(pairs[-100:])[1] in ([], ["text"])
    assert len(run(pairs[:100])[1]) >= 100


def test_clearing(cache, eop):
    run()
    assert eop("resources", "clear").status == 0
    assert len(run()[1]) == 3


def test_two_runs_share_a_cache(cache):
    script = (
        "import eop_py, toys; recognizer = eop_py.Recognizer.from_config(toys.COVERAGE)\n"
        "for n in range(300): assert recognizer.decide(f'a {n}', 'a').confidence == 1"
    )
    command, tests = [sys.executable, "-c", script], Path(__file__).parents[1]
    processes = [subprocess.Popen(command, cwd=tests, stderr=subprocess.PIPE) for _ in range(2)]
    assert [(p.communicate()[1], p.returncode) for p in processes] == [(b"", 0)] * 2
    assert run([Pair("a 299", "a")])[1] == []
