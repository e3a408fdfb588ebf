"""Against a real Dask scheduler and two worker processes, on loopback."""

import itertools
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import dask
import pytest
from distributed import Client

import eop_py
import probes
from eop_py import EopError, Pair, Recognizer, Word
from eop_py.io.writing import write_pairs
from probes import Diary, long_pairs, wait_until

DASK = [sys.executable, "-m", "dask"]


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.workers = {}

    def start(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._run(
            "scheduler", "--port", "0", "--scheduler-file", file, "--no-jupyter"
        )
        self.client = self.enter_context(Client(scheduler_file=file, set_as_default=False))
        self.address = self.client.scheduler.address

    def fill(self, count=2):
        while len(self.workers) < count:
            worker = self._run("worker", self.address, "--nthreads", "1", "--no-nanny")
            self.workers[worker.pid] = worker
        wait_until(lambda: len(self.client.nthreads()) >= count)

    def parcels(self):
        names = self.client.run_on_scheduler(
            lambda dask_scheduler: [*dask_scheduler.worker_plugins]
        )
        return [name for name in names if "eop" in name]

    def _run(self, *words):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                [*DASK, *words, *loopback], cwd=self.folder, env=probes.environment(), stderr=log
            )
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        running.start()
        running.fill()
        yield running


def test_a_killed_worker_loses_nothing_and_its_replacement_gets_the_model(cluster, tmp_path):
    diary, pairs = Diary(tmp_path), []
    config = probes.config(tmp_path, pause=0.03)
    results = []

    def source():
        for pair in itertools.islice(itertools.cycle(long_pairs(997)), 20_000):
            if len(diary.read("prepared")) == 3:
                return
            pairs.append(pair)
            yield pair

    for _, decision in Recognizer.from_config(config, scheduler=cluster.address).stream(source()):
        results.append(decision)
        if len(results) == 100:
            victim = cluster.workers.pop(wait_until(lambda: diary.processes("batch"))[-1])
            victim.kill()
        if len(results) == 200:
            wait_until(lambda: len(cluster.client.nthreads()) == 1)
            cluster.fill()
    assert sorted(diary.processes("prepared")) == sorted([victim.pid, *cluster.workers])
    assert results == Recognizer.from_config(probes.config(tmp_path), jobs=1).predict(pairs)


def test_a_model_is_sent_once_until_it_is_trained_again(cluster, tmp_path):
    training = [("a", "b", "entailment"), ("a", "c", "non_entailment")]
    config = probes.config(tmp_path, "Saver")
    recognizer = Recognizer.from_config(config, scheduler=cluster.address).fit(training)
    assert {recognizer.decide("a", "b").probabilities["entailment"] for _ in range(5)} == {1 / 4}
    loads = Diary(tmp_path).processes("prepared")
    assert len(loads) == len(set(loads))
    assert recognizer.fit(training * 3).decide("a", "b").probabilities["entailment"] == 1 / 8


def test_workers_need_no_shared_disk(cluster, tmp_path):
    (tmp_path / "bias").write_text("8")
    config = probes.config(tmp_path, bias=str(tmp_path / "bias"))
    recognizer = Recognizer.from_config(config, scheduler=cluster.address)

    def pairs():
        yield from long_pairs(10)
        (tmp_path / "bias").unlink()
        yield from long_pairs(50)

    assert recognizer.predict(pairs())[10].probabilities["entailment"] == 1 / 10
    (tmp_path / "bias").write_text("8")
    options = recognizer.eda.options
    copies = recognizer.context.map(lambda _: (options.bias, options.bias.read_text()), "ab")
    assert all(path != options.bias and text == "8" for path, text in copies)


def test_a_real_model_trains_and_predicts_as_in_one_process(
    cluster, sample_model, sample_train, sample_test
):
    alone = eop_py.load(sample_model, jobs=1)
    spread = Recognizer.from_config("adarte_sample.yaml", scheduler=cluster.address)
    spread.fit(sample_train)
    assert spread.predict(sample_test, explain=True) == alone.predict(sample_test, explain=True)

    context, words = spread.context, [(Word("dog", "NOUN"), Word("animal", "NOUN"))]
    here = context.knowledge.relate(words)
    there = context.map(
        lambda _: (os.getpid(), context.map(context.knowledge.relate, [words])), "ab"
    )
    assert here[0]
    assert all(pid in cluster.workers and found == [here] for pid, found in there)


def test_blocks_of_the_gram_matrix_are_the_same(cluster, sample_train):
    def probabilities(**where):
        recognizer = Recognizer.from_config({"eda": "placeholder_kernel"}, **where)
        analysed = recognizer.analyse(sample_train)
        return recognizer.fit(sample_train, analysed=analysed).predict(
            sample_train, analysed=analysed
        )

    assert probabilities(scheduler=cluster.address) == probabilities(jobs=1)


def test_folds_score_as_in_one_process(cluster, eop):
    command = ("cv", "--config", "adarte_sample.yaml", "--data", "sample:test", "--json")
    flags = ("--folds", "2", "--repeats", "1")
    spread = eop(*command, *flags, "--scheduler", cluster.address)
    assert spread.status == 0
    assert spread.json["accuracy"] == eop(*command, *flags, "--jobs", "1").json["accuracy"]


def test_faults_reach_the_caller_and_not_the_workers_logs(cluster, tmp_path):
    recognizer = Recognizer.from_config(probes.config(tmp_path), scheduler=cluster.address)
    with pytest.raises(EopError, match="Pair 2: it is too large"):
        recognizer.predict([("a", "b"), ("REFUSE", "b")])
    with pytest.raises(KeyError, match="secret"):
        recognizer.decide("CRASH secret", "b")
    assert "secret" not in (cluster.folder / "log").read_text()


def test_an_eda_that_cannot_be_saved_is_refused(cluster, tmp_path):
    config = probes.config(tmp_path, "Learner")
    recognizer = Recognizer.from_config(config, scheduler=cluster.address)
    with pytest.raises(EopError, match="save and load"):
        recognizer.fit([("a", "b", "entailment"), ("a", "c", "neutral")]).decide("a", "b")


def test_a_killed_client_leaves_nothing_on_the_cluster(cluster, tmp_path):
    diary, before = Diary(tmp_path), set(cluster.parcels())
    (tmp_path / "c.yaml").write_text(json.dumps(probes.config(tmp_path)))
    write_pairs([Pair("HOLD", "b")], tmp_path / "in.jsonl")
    command = [probes.EOP, "predict", "in.jsonl", "--config", "c.yaml", "--scheduler"]
    env = probes.environment(TMPDIR=str(tmp_path))
    with subprocess.Popen([*command, cluster.address], cwd=tmp_path, env=env) as run:
        wait_until(lambda: diary.read("held"))
        sent = set(cluster.parcels()) - before
        run.kill()
    diary.release()
    assert sent
    wait_until(lambda: not sent & set(cluster.parcels()))


def test_a_scheduler_that_is_not_there_is_a_clear_error(eop, tmp_path):
    (tmp_path / "c.yaml").write_text(json.dumps(probes.config(tmp_path)))
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        pair = ("--text", "a", "--hypothesis", "b")
        failed = eop("predict", "--config", "c.yaml", *pair, "--scheduler", address)
    assert failed.status == 2
    assert f"No Dask scheduler answers at {address}" in failed.err


def test_a_lost_scheduler_is_a_clear_error(tmp_path):
    with Cluster(tmp_path) as doomed, dask.config.set({"distributed.comm.timeouts.connect": "1s"}):
        doomed.start()
        doomed.fill(1)
        recognizer = Recognizer.from_config(probes.config(tmp_path), scheduler=doomed.address)
        stream = recognizer.stream(long_pairs(200))
        next(stream)
        doomed.client.close()
        doomed.scheduler.kill()
        with pytest.raises(ConnectionError, match="Lost the Dask cluster"):
            list(stream)
