import itertools
import json
import os
import signal
import subprocess
import sys
import textwrap

import psutil
import pytest

import eop_py
import probes
from eop_py import EopError, Pair, Recognizer
from eop_py.io.writing import write_pairs
from eop_py.runtime.parallel import cores, pool
from eop_py.runtime.prediction import Batch
from probes import Diary, long_pairs, wait_until

TRAINING = [Pair("a", "b", "entailment"), Pair("a", "c", "non_entailment")]


def until_shared(diary, then=()):
    """Pairs, until another process has been given some, and then a few batches more."""
    pairs = itertools.cycle(long_pairs(997))
    for _ in range(3000):
        yield from itertools.islice(pairs, 10)
        if any(pid != os.getpid() and size > 1 for pid, size in diary.read("batch")):
            yield from then
            yield from itertools.islice(pairs, 60)
            return
    pytest.fail("No other process took part.")


def others(diary):
    return set(diary.processes("prepared")) - {os.getpid()}


def assert_right(results, bias=0):
    assert results
    for number, (pair, decision) in enumerate(results):
        assert pair.id == decision.id == f"p{number % 997}"
        expected = 1 / (1 + bias + len(pair.hypothesis))
        assert decision.probabilities["entailment"] == pytest.approx(expected, rel=1e-12)


def test_children_get_the_trained_model_once_and_the_order_is_kept(tmp_path):
    diary = Diary(tmp_path)
    recognizer = Recognizer.from_config(probes.config(tmp_path, "Saver", pause=0.02), jobs=3)
    assert_right(list(recognizer.fit(TRAINING).stream(until_shared(diary))), bias=2)
    assert len(diary.processes("prepared")) == len(set(diary.processes("prepared"))) <= 3
    assert not any(map(psutil.pid_exists, others(diary)))


def test_what_a_plugin_prints_does_not_disturb_the_answers(tmp_path, caplog):
    recognizer = Recognizer.from_config(probes.config(tmp_path, "Chatty", pause=0.02), jobs=2)
    assert_right(list(recognizer.stream(until_shared(Diary(tmp_path)))))
    assert not [record for record in caplog.records if record.name.startswith("eop_py")]


def test_the_input_is_read_only_a_little_ahead(tmp_path):
    recognizer = Recognizer.from_config(probes.config(tmp_path, pause=0.02), jobs=2)
    taken = []
    source = (taken.append(pair) or pair for pair in until_shared(Diary(tmp_path), long_pairs(300)))
    assert max(len(taken) - done for done, _ in enumerate(recognizer.stream(source))) <= 100


def test_a_killed_child_loses_nothing(tmp_path, caplog):
    diary = Diary(tmp_path)
    recognizer = Recognizer.from_config(probes.config(tmp_path, pause=0.02), jobs=2)

    def kill():
        os.kill(others(diary).pop(), signal.SIGKILL)
        yield from ()

    assert_right(list(recognizer.stream(until_shared(diary, kill()))))
    assert "worker process has stopped" in caplog.text


@pytest.mark.parametrize("kind", ["Homebound", "HomeboundAtOnce"])
def test_a_fault_only_in_a_child_is_reported_once_with_its_reason(tmp_path, caplog, kind):
    recognizer = Recognizer.from_config(probes.config(tmp_path, kind, pause=0.02), jobs=2)
    assert_right(list(recognizer.stream(until_shared(Diary(tmp_path)))))
    assert caplog.text.count("RuntimeError: the licence is for one process, at ") == 1


def test_children_import_a_plugin_from_the_working_folder(tmp_path, monkeypatch, caplog):
    (tmp_path / "only_here.py").write_text("import probes\nclass Probe(probes.Probe): pass")
    monkeypatch.chdir(tmp_path)
    config = probes.config(tmp_path, pause=0.02, type="only_here:Probe")
    recognizer = Recognizer.from_config(config, jobs=2)
    monkeypatch.chdir(tmp_path.parent)
    assert_right(list(recognizer.stream(until_shared(Diary(tmp_path)))))
    assert not [record for record in caplog.records if record.name.startswith("eop_py")]
    assert str(tmp_path) not in sys.path


def test_faults_come_after_all_the_decisions_before_them(tmp_path):
    recognizer = Recognizer.from_config(probes.config(tmp_path, pause=0.02), jobs=2)
    given, results = [], []

    def source():
        for pair in until_shared(Diary(tmp_path)):
            given.append(pair)
            yield pair
        raise EopError("row 9 is bad")

    with pytest.raises(EopError, match="row 9"):
        results.extend(recognizer.stream(source()))
    assert len(results) == len(given)
    assert_right(results)


def test_by_default_only_a_long_job_starts_processes(tmp_path, monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    monkeypatch.setattr(cores, "free_memory", lambda: 2**40)
    recognizer = Recognizer.from_config(probes.config(tmp_path, pause=0.02))
    before = psutil.Process().children()
    for _ in recognizer.stream(long_pairs(30)):
        assert psutil.Process().children() == before
    assert_right(list(recognizer.stream(until_shared(Diary(tmp_path)))))


@pytest.mark.parametrize(
    ("kind", "jobs", "free"), [("Neural", 2, 2**40), ("Probe", None, 2**20), ("Learner", 2, 2**40)]
)
def test_no_copy_is_made_where_it_would_cost_or_be_wrong(tmp_path, monkeypatch, kind, jobs, free):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    monkeypatch.setattr(pool, "SECONDS_PER_WORKER", 1e-9)
    monkeypatch.setattr(cores, "free_memory", lambda: free)
    recognizer = Recognizer.from_config(probes.config(tmp_path, kind), jobs=jobs).fit(TRAINING)
    before = psutil.Process().children()
    for _ in recognizer.stream(long_pairs(40)):
        assert psutil.Process().children() == before


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        textwrap.dedent(f"""
        import itertools, os, eop_py, probes
        print("started", flush=True)
        config = {probes.config(tmp_path, pause=0.02)}
        pairs = itertools.cycle(probes.long_pairs(10))
        stream = eop_py.Recognizer.from_config(config, jobs=2).stream(pairs)
        while len(set(probes.Diary({str(tmp_path)!r}).processes("batch"))) < 2:
            next(stream)
        """)
    )
    done = subprocess.run(
        [sys.executable, script], env=probes.environment(), capture_output=True, timeout=120
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"started\n", b"")


@pytest.mark.parametrize("end", ["kill", "closed pipe", "interrupt"])
def test_nothing_outlives_the_command(tmp_path, end):
    (tmp_path / "tmp").mkdir()
    (tmp_path / "c.yaml").write_text(json.dumps(probes.config(tmp_path, pause=0.05)))
    write_pairs(long_pairs(1500), tmp_path / "in.jsonl")
    command = [probes.EOP, "predict", "in.jsonl", "--config", "c.yaml", "--jobs", "2", "--json"]
    env = probes.environment(TMPDIR=str(tmp_path / "tmp"), PYTHONUNBUFFERED="1")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, env=env, **pipes) as run:
        (pid,) = wait_until(lambda: set(Diary(tmp_path).processes("batch")) - {run.pid})
        child = psutil.Process(pid)
        if end == "closed pipe":
            run.stdout.close()
        else:
            run.send_signal(signal.SIGKILL if end == "kill" else signal.SIGINT)
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    wait_until(lambda: not probes.alive(child))
    assert not list((tmp_path / "tmp").iterdir())


def test_a_real_model_gives_the_same_bits_in_another_process(sample_model, sample_test):
    recognizer = eop_py.load(sample_model, jobs=2)
    batch = Batch(sample_test, explain=True)
    with recognizer.workers.replicas(recognizer.task, batch) as (_, child):
        assert child(batch) == recognizer.predict(sample_test, explain=True)


def test_the_parser_does_not_depend_on_the_batching(sample_model, sample_test):
    recognizer = eop_py.load(sample_model, jobs=1)
    together = recognizer.analyse(sample_test[::-1])[::-1]
    alone = [recognizer.analyse([pair])[0] for pair in sample_test]
    assert [(pair.t, pair.h) for pair in together] == [(pair.t, pair.h) for pair in alone]


def test_analysis_is_shared_too(tmp_path):
    config = {"pipeline": {"type": "probes:Parser", "diary": str(tmp_path)}, "eda": "toys:Coverage"}
    pairs = [Pair(f"{n} {'x' * 15_000}", f"{n} {'y' * 15_000}") for n in range(300)]
    analysed = Recognizer.from_config(config, jobs=2).analyse(pairs)
    assert [pair.t.tokens[0].word for pair in analysed] == [pair.text for pair in pairs]
    assert any(pid != os.getpid() and size > 1 for pid, size in Diary(tmp_path).read("parsed"))
