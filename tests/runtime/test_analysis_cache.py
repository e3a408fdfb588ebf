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


TAGGER = {
    "tagging/__init__.py": "",
    "tagging/base.py": """
import eop_py
class Base(eop_py.Pipeline):
    provides = frozenset({eop_py.Layer.LEMMAS})
    def fingerprint(self):
        return "the same for ever"
    def analyse(self, texts, layers):
        from .lazy import MARK
        print("parsed", end=" ")
        token = eop_py.Token("a", 0, 1, "base1" + MARK + self.mark())
        return [eop_py.Analysis((token,)) for _ in texts]
""",
    "tagging/lazy.py": "MARK = 'lazy1'",
    "beside.py": "MARK = 'beside1'",
    "mine.py": """
from beside import MARK
from tagging.base import Base
class Mine(Base):
    def mark(self):
        return MARK + "mine1"
""",
}


def test_a_change_to_any_of_the_pipelines_code_parses_again(cache, tmp_path):
    (tmp_path / "tagging").mkdir()
    for name, source in TAGGER.items():
        (tmp_path / name).write_text(source)

    def analysed(meanwhile=""):
        script = (
            "import eop_py, pathlib;"
            "r = eop_py.Recognizer.from_config({'pipeline': 'mine:Mine', 'eda': 'edit_distance'});"
            f"{meanwhile}"
            "print(r.analyse([eop_py.Pair('a', 'a')])[0].t.tokens[0].lemma)"
        )
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    assert analysed() == "parsed base1lazy1beside1mine1"
    assert analysed() == "base1lazy1beside1mine1"
    for name in ("mine.py", "beside.py", "tagging/base.py", "tagging/lazy.py"):
        stem = Path(name).stem
        (tmp_path / name).write_text(TAGGER[name].replace(f"{stem}1", f"{stem}2"))
        assert f"{stem}2" in analysed()
    # Old code that is still running must not file its analyses under the new code.
    assert "beside2" in analysed("pathlib.Path('beside.py').write_text('MARK = \"beside3\"');")
    assert "beside3" in analysed()
