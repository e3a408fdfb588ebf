import errno
import json
import shutil
from pathlib import Path

import pytest

from eop_py import EopError
from eop_py.system.files import checksums
from experiments.cues import Cues

RUN = ("run", "--config", "cues.yaml", "--output", "out")


def signed(eop, *flags):
    signature = eop(*RUN, *flags, "--json").json["signature"]
    return dict(field.split(":") for field in signature.split("|"))


def test_a_run_writes_its_results_and_predicts_once(eop, log):
    scores = eop(*RUN, "--json").json
    assert json.loads(Path("out/metrics.json").read_text()) == scores
    assert len(Path("out/predictions.jsonl").read_text().splitlines()) == 60
    assert Path("out/model/manifest.json").is_file()
    assert '"evidence"' in Path("out/report.html").read_text()
    assert [len(tested) for _, tested in log.predicted] == [60]


def test_the_number_of_jobs_does_not_change_the_predictions(eop):
    for jobs in (1, 2):
        eop("run", "--config", "adarte_sample.yaml", "--output", jobs, "--jobs", jobs)
    for name in ("predictions.jsonl", "metrics.json"):
        assert Path("1", name).read_text() == Path("2", name).read_text()


def test_the_signature_follows_the_config_and_the_data_but_not_their_places(eop, log):
    def changed(*flags):
        return [name for name, value in signed(eop, *flags).items() if value != usual[name]]

    usual = signed(eop)
    assert {"eop-py", "scikit-learn", "config", "train", "test"} <= set(usual)
    shutil.copy("test.jsonl", "moved.jsonl")
    assert changed("--test", "moved.jsonl", "--set", "eda.fail=false") == []
    assert changed("--set", "seed=3") == ["config"]
    Path("test.jsonl").write_text(
        Path("test.jsonl").read_text().replace("neutral", "entailment", 1)
    )
    assert changed() == ["test"]


def test_the_signature_follows_the_contents_of_a_users_resource(eop, log):
    def config_with(name, line):
        Path(name).write_text(line)
        return signed(eop, "--set", f"knowledge={{type: verbocean, path: {name}}}")["config"]

    similar, opposite = "run [similar] jog :: 12.0", "run [opposite-of] jog :: 12.0"
    assert config_with("a", similar) == config_with("b", similar) != config_with("a", opposite)


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize(
    "name", ["report.html", "metrics.json", "predictions.jsonl", "run.json", "model/notes.txt"]
)
def test_a_file_of_the_users_is_never_replaced(eop, log, name, earlier):
    if earlier:
        eop(*RUN)
    Path("out", name).parent.mkdir(parents=True, exist_ok=True)
    Path("out", name).write_text("mine")
    before, trainings = checksums(Path("out")), len(log.trained)
    outcome = eop(*RUN)
    assert (outcome.status, len(log.trained)) == (2, trainings)
    assert checksums(Path("out")) == before


def test_a_new_run_leaves_nothing_stale_and_keeps_other_files(eop, log):
    eop(*RUN)
    Path("out/notes.txt").write_text("mine")
    assert eop(*RUN, "--set", "data.test=[]").status == 0
    left = sorted(path.name for path in Path("out").iterdir())
    assert left == ["model", "notes.txt", "report.html", "run.json"]


def test_a_failed_run_leaves_what_was_there(eop, log):
    assert eop(*RUN, "--set", "eda.fail=true").status == 2
    assert not Path("out").exists()
    eop(*RUN)
    before = checksums(Path("out"))
    assert eop(*RUN, "--set", "eda.fail=true").status == 2
    assert checksums(Path("out")) == before


@pytest.mark.parametrize("name", ["run.json", "model", "metrics.json"])
def test_a_failure_while_files_are_moved_in_restores_the_earlier_run(eop, log, monkeypatch, name):
    eop(*RUN)
    before, rename = checksums(Path("out")), Path.rename

    def failing(source, target):
        if source.parent.name.startswith(".draft") and target == Path("out", name):
            raise OSError(errno.ENOSPC, "No space left on device")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert eop(*RUN, "--set", "seed=5").status == 1
    assert checksums(Path("out")) == before


def test_a_long_test_set_is_streamed_to_the_same_results(eop, log, monkeypatch):
    def written():
        assert eop(*RUN, "--jobs", 1, "--explain-errors", 3).status == 0
        return checksums(Path("out"))

    kept = written()
    monkeypatch.setattr("eop_py.experiments.run._MOST_KEPT", 10)
    assert written() == kept


def test_a_refused_explanation_does_not_cost_the_run(eop, log, monkeypatch):
    def refuse(self, pair):
        raise EopError("too large to draw")

    monkeypatch.setattr(Cues, "explain", refuse)
    assert eop(*RUN).status == 0
    assert "too large to draw" in Path("out/report.html").read_text()


def test_the_signature_follows_what_an_edas_options_leave_open(eop, log, monkeypatch):
    def with_revision(revision):
        monkeypatch.setattr(Cues, "fingerprint", lambda self: revision)
        return signed(eop)["weights"]

    assert with_revision("first") != with_revision("second")
