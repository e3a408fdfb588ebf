import json
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

import eop_py
from eop_py import EopError, checksum

PAIR = ("A woman is slicing an onion.", "A person is cutting a vegetable.")


@pytest.fixture
def model(sample_model, tmp_path):
    return shutil.copytree(sample_model, tmp_path / "model")


def rewrite(model, name, old, new):
    """Changes a file as its author could, checksum and all."""
    text = (model / name).read_text()
    assert old in text
    (model / name).write_text(text.replace(old, new, 1))
    manifest = json.loads((model / "manifest.json").read_text())
    if name in manifest["files"]:
        manifest["files"][name] = checksum(model / name)
    (model / "manifest.json").write_text(json.dumps(manifest))


def test_a_model_records_what_it_was_made_with(model):
    manifest = json.loads((model / "manifest.json").read_text())
    assert manifest["labels"] == ["entailment", "contradiction", "neutral"]
    assert manifest["libraries"]["spacy"] == version("spacy")
    assert list(manifest["resources"]) == ["wordnet"]
    pipeline = eop_py.load(model).config.pipeline.options
    assert (pipeline.model, pipeline.version) == ("en_core_web_sm", "3.8.0")


def test_a_model_keeps_a_copy_of_the_users_resource(sample_train, tmp_path):
    (tmp_path / "mine.txt").write_text("zorp [similar] eat :: 12")
    own = {"type": "verbocean", "path": tmp_path / "mine.txt", "lookup": "lemma"}
    recognizer = eop_py.Recognizer.from_config({"eda": "adarte", "knowledge": own})
    recognizer.fit(sample_train).save(tmp_path / "model")
    (tmp_path / "mine.txt").unlink()
    moved = (tmp_path / "model").rename(tmp_path / "moved")
    assert str(tmp_path) not in (moved / "config.yaml").read_text()
    decision = eop_py.load(moved).decide("They zorp the food", "They eat the food", explain=True)
    assert "VerbOcean similar" in [evidence.source for evidence in decision.explanation.evidence]


def test_saving_over_a_model_works_but_never_over_other_files(model):
    recognizer = eop_py.load(model)
    recognizer.save(model)
    assert eop_py.load(model).decide(*PAIR) == recognizer.decide(*PAIR)
    (model / "notes.txt").write_text("mine")
    for place in (model, model.parent, model / "notes.txt"):
        with pytest.raises(EopError, match=r"would delete|is a file"):
            recognizer.save(place)
    assert (model / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))", 1, "File too large"),
        ("recognizer.eda.save = lambda _: os.kill(os.getpid(), 9)", -9, ""),
    ],
    ids=["full disk", "killed"],
)
def test_a_failed_save_leaves_the_earlier_model_whole(model, fault, status, message):
    before = checksum(model)
    script = (
        f"import os, resource, eop_py; recognizer = eop_py.load({str(model)!r});"
        f"{fault}; recognizer.save({str(model)!r})"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == status
    assert message in done.stderr
    assert checksum(model) == before


@pytest.mark.parametrize("name", ["manifest.json", "config.yaml", "eda/classifier.npz"])
def test_a_damaged_model_is_refused(model, name):
    (model / name).write_bytes((model / name).read_bytes()[:-20])
    with pytest.raises(EopError, match="damaged"):
        eop_py.load(model)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("manifest.json", '"format": 1', '"format": 2', "Upgrade eop-py"),
        ("manifest.json", '"wordnet": "', '"wordnet": "0', "version of wordnet"),
        ("config.yaml", "type: adarte", "type: this:s", "--trust-code"),
        ("config.yaml", "path: null", "path: ..", "outside the model's folder"),
        ("config.yaml", "path: null", "path: /", "outside the model's folder"),
        ("config.yaml", "model: en_core_web_sm", "model: ../en", "pipeline.model"),
        ("eda/labels.json", '"neutral"', '"maybe"', "damaged"),
        ("eda/features.json", "[", '[["x"], ', "damaged"),
    ],
)
def test_a_strangers_model_is_checked(model, name, old, new, message):
    rewrite(model, name, old, new)
    with pytest.raises(EopError, match=message):
        eop_py.load(model)
    assert "this" not in sys.modules


def test_a_link_in_a_model_is_refused(model, tmp_path):
    (model / "eda" / "labels.json").rename(tmp_path / "labels.json")
    (model / "eda" / "labels.json").symlink_to(tmp_path / "labels.json")
    with pytest.raises(EopError, match="is a link"):
        eop_py.load(model)


def test_a_model_is_never_run_on_another_parser(model, monkeypatch):
    def unavailable(*_):
        raise OSError("no such package")

    monkeypatch.setattr(eop_py.CondaPackage, "download", unavailable)
    rewrite(model, "config.yaml", "3.8.0", "3.0.7")
    with pytest.raises(EopError, match=r"en_core_web_sm-3\.0\.7"):
        eop_py.load(model).decide(*PAIR)
