"""The rule for replacing files, through every command and Python writer."""

import json
import os
import shutil
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import eop_py
from eop_py import EopError
from eop_py.cli.app import main
from eop_py.io.writing import Output
from eop_py.system.files import checksums
from experiments import cues

PAIRS = [("The kettle is on.", "Water is heating.", "entailment")]
MODEL = ("--model", "M", "--trust-code", "--jobs", "1")
CONFIG = ("--config", "cues.yaml", "--jobs", "1")
RUNNER = ("-config", "cues.yaml", "-train", "-test")

# The words before the output's name, that name, and a file that is written there.
COMMANDS = {
    "predict": (("predict", "in.csv", *MODEL, "--output"), "o.csv", ""),
    "predict lines": (("predict", "in.csv", *MODEL, "--output"), "o.jsonl", ""),
    "bad rows": (("predict", "holes.csv", *MODEL, "--bad-rows"), "o.jsonl", ""),
    "convert": (("convert", "in.csv", "--output"), "o.csv", ""),
    "convert a config": (("convert", "cues.yaml", "--output"), "o.yaml", ""),
    "graph": (("graph", "said.txt", *MODEL, "--output"), "o.json", ""),
    "curve": (("curve", *CONFIG, "--sizes", "12", "--repeats", "1", "--output"), "o.svg", ""),
    "run": (("run", *CONFIG, "--output"), "o", "report.html"),
    "cv": (("cv", *CONFIG, "--folds", "2", "--output"), "o", "metrics.json"),
    "runner": ((*RUNNER, "-model", "R", "-results"), "o.txt", ""),
    "runner's report": ((*RUNNER, "-score", "-output"), "o", "cues.yaml_results.txt_report.xml"),
}
each_command = pytest.mark.parametrize(("words", "name", "inner"), COMMANDS.values(), ids=COMMANDS)


@pytest.fixture(autouse=True)
def recognizer(eop, tmp_path_factory, monkeypatch):
    """Fills the working folder, which is also the home folder, with inputs and the model M."""
    monkeypatch.setenv("EOP_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("HOME", str(Path.cwd()))
    monkeypatch.setattr(cues, "log", cues.Log())
    monkeypatch.setattr(cues.Cues, "taught", set(), raising=False)  # It is not saved.
    rows = [f"Story {n},{cue} so,{label}\n" for n in range(8) for label, cue in cues.CUES.items()]
    Path("in.csv").write_text("text,hypothesis,label\n" + "".join(rows))
    Path("holes.csv").write_text(f"text,hypothesis,label\n{rows[0]}Story,,\n")
    Path("said.txt").write_text("".join(f"{cue} so\n" for cue in cues.CUES.values()))
    data = {"train": "in.csv", "test": "in.csv"}
    Path("cues.yaml").write_text(json.dumps({"eda": "experiments.cues:Cues", "data": data}))
    recognizer = eop_py.Recognizer.from_config("cues.yaml").fit(eop_py.read_pairs("in.csv"))
    recognizer.save("M")
    return recognizer


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@each_command
def test_an_earlier_output_is_replaced_and_keeps_its_permissions(eop, words, name, inner):
    assert eop(*words, name).status == 0
    Path(name, inner).chmod(0o600)
    Path("in.csv").write_text(Path("in.csv").read_text().replace("Story 1", "Tale"))
    assert eop(*words, name).status == 0
    assert mode(Path(name, inner)) == 0o600
    assert {path.name for path in Path().rglob(".*")} <= {f".{name}.resume"}


@each_command
@pytest.mark.parametrize("edited", [False, True])
def test_a_users_file_or_an_edited_output_needs_force(eop, words, name, inner, edited):
    file = Path(name, inner)
    if edited:
        eop(*words, name)
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(file.read_bytes().replace(b"e", b"E", 1) if edited else b"mine\n")
    before, mine = checksums(Path()), file.read_bytes()
    refused = eop(*words, name)
    assert (refused.status, "--force" in refused.err, checksums(Path())) == (2, True, before)
    assert eop(*words, name, "--force").status == 0
    assert file.read_bytes() != mine


@each_command
def test_a_tilde_is_the_home_folder(eop, words, name, inner):
    words = [f"~/{word}" if Path(word).exists() else word for word in words]
    assert eop(*words, f"~/{name}").status == 0
    assert (Path(name, inner).is_file(), Path("~").exists()) == (True, False)


def test_a_tilde_in_python_and_in_commands_that_only_read(eop, recognizer):
    recognizer.save("~/m")
    eop_py.write_pairs(PAIRS, "~/p.jsonl")
    eop_py.write_pairs(PAIRS, "~no-such-user.jsonl")
    assert eop_py.load("~/m", trust_code=True).labels == recognizer.labels
    assert eop_py.read_pairs("p.jsonl") == eop_py.read_pairs("~no-such-user.jsonl")
    eop("run", *CONFIG, "--output=~/a")
    assert eop("compare", "~/a", "a").status == 0
    signed = [eop("evaluate", "in.csv", "--trust-code", "--model", m).out for m in ("m", "~/m")]
    assert signed[0] == signed[1] != ""
    assert not Path("~").exists()


@pytest.mark.parametrize("resume", [[], ["--resume"]])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gold.csv", b"Source,Summary,Verdict\nRain fell.,It rained.,yes\n"),
        ("gold.csv", b"text,hypothesis\n,\nRain fell.,It rained.\n"),
        ("gold.csv", "text,hypothesis\nCafé,Bar\n".encode("cp1252")),
        ("gold.csv", b"id,label,p_entailment,abstained,my note\n1,entailment,1,false,sure\n"),
        ("gold.csv", b"id,label"),
        ("gold.jsonl", b'{"id": "1", "text": "Rain fell.", "hypothesis": "It rained."}'),
        (
            "gold.jsonl",
            b'{"id": "1", "label": "neutral", '
            b'"probabilities": {"entailment": 0.9, "neutral": 0.1}, "abstained": false}\n',
        ),
    ],
)
def test_predict_spares_files_that_it_cannot_read(eop, name, content, resume):
    Path(name).write_bytes(content)
    assert eop("predict", "in.csv", *MODEL, "--output", name, *resume).status == 2
    assert Path(name).read_bytes() == content


@pytest.mark.parametrize(
    "words",
    [
        ("predict", "~/in.csv", *MODEL, "--output", "in.csv"),
        ("predict", "in.csv", *MODEL, "--bad-rows", "M/config.yaml"),
        ("graph", "said.txt", *MODEL, "--output", "M/manifest.json"),
        ("convert", "in.csv", "--output", "~/in.csv"),
        ("convert", "~/cues.yaml", "--output", "cues.yaml"),
        ("run", *CONFIG, "--test", "a/test-pairs.jsonl", "--output", "a"),
        ("cv", *CONFIG, "--folds", "2", "--data", "a/test-pairs.jsonl", "--output", "a"),
        ("run", "--config", "a/model/config.yaml", "--train", "in.csv", "--output", "a"),
        (*RUNNER, "-results", "in.csv"),
        (*RUNNER, "-results", "cues.yaml"),
    ],
)
def test_not_even_force_replaces_an_input(eop, words):
    eop("run", *CONFIG, "--output", "a")
    before = checksums(Path())
    assert "the input" in eop(*words, "--force").err
    assert checksums(Path()) == before


def test_a_file_that_the_config_names_is_an_input(eop):
    Path("report.html").write_text("run [similar] jog :: 12.0")
    flags = ("--set", "knowledge={type: verbocean, path: report.html}", "--output", ".")
    assert "also the input" in eop("run", *CONFIG, *flags, "--force").err


def test_one_kind_of_output_does_not_replace_another(eop):
    eop("convert", "in.csv", "--output", "o.json")
    assert eop("graph", "said.txt", *MODEL, "--output", "o.json").status == 2


def test_without_the_cache_only_what_loses_nothing_is_replaced(eop):
    predict = ("predict", "holes.csv", *MODEL, "--output", "o.csv", "--bad-rows", "bad.jsonl")
    eop(*predict)
    eop("convert", "in.csv", "--output", "p.csv")
    shutil.rmtree(os.environ["EOP_CACHE"])
    assert eop(*predict).status == eop("convert", "in.csv", "--output", "p.csv").status == 0
    with pytest.raises(EopError, match="force=True"):
        eop_py.write_pairs(PAIRS, "p.csv")
    eop_py.write_pairs(PAIRS, "p.csv", force=True)
    eop_py.write_pairs(PAIRS * 2, "p.csv")
    assert len(eop_py.read_pairs("p.csv")) == 2


def test_resuming_an_edited_file_keeps_the_edit_protected(eop):
    predict = ("predict", "in.csv", *MODEL, "--output", "o.csv")
    eop(*predict)
    edited = Path("o.csv").read_bytes().replace(b",false", b",true", 1)
    Path("o.csv").write_bytes(edited[:-5])
    assert [eop(*predict, "--resume").status, eop(*predict).status] == [0, 2]
    assert Path("o.csv").read_bytes() == edited


def test_a_model_keeps_its_permissions(eop, recognizer):
    eop("run", *CONFIG, "--output", "a")
    for model in ("M", "a/model"):
        Path(model).chmod(0o700)
        Path(model, "config.yaml").chmod(0o600)
    recognizer.save("M")
    assert eop("run", *CONFIG, "--output", "a").status == 0
    for model in ("M", "a/model"):
        assert (mode(model), mode(f"{model}/config.yaml")) == (0o700, 0o600)


def test_force_gives_up_files_added_to_a_model_but_never_another_folder(recognizer):
    Path("M/notes.txt").write_text("mine")
    with pytest.raises(EopError, match="force=True"):
        recognizer.save("M")
    recognizer.save("M", force=True)
    assert not Path("M/notes.txt").exists()
    Path("manifest.json").write_text(json.dumps({"files": list(checksums(Path()))}))
    before = checksums(Path())
    with pytest.raises(EopError, match="would delete"):
        recognizer.save("~", force=True)
    assert checksums(Path()) == before


def test_new_plugin_writes_into_a_folder_only_with_force(eop):
    Path("mine").mkdir()
    for name in ("README.md", "notes.md"):
        Path("mine", name).write_text("kept")
    assert [eop("new-plugin", "mine", *force).status for force in ([], ["--force"])] == [2, 0]
    assert Path("mine/notes.md").read_text() == "kept" != Path("mine/README.md").read_text()


def test_the_runner_removes_only_its_own_stale_report(eop):
    Path("r.txt_report.xml").write_text("mine")
    assert eop(*RUNNER, "-results", "r.txt").status == 0
    assert Path("r.txt_report.xml").read_text() == "mine"


def test_a_second_run_into_one_folder_is_refused(eop, monkeypatch):
    fit, rivals = cues.Cues.fit, []

    def fit_beside_a_rival(self, *given):
        monkeypatch.setattr(cues.Cues, "fit", fit)
        rivals.append(main(["run", *CONFIG, "--output", "~/a"]))
        fit(self, *given)

    monkeypatch.setattr(cues.Cues, "fit", fit_beside_a_rival)
    first = eop("run", *CONFIG, "--output", "a")
    assert (first.status, rivals, first.err.count("Wrote")) == (0, [2], 1)
    assert "Another run is writing" in first.err


def test_two_writers_never_hold_one_file_at_once():
    held = threading.Lock()

    def write(number):
        with suppress(EopError), Output("o.txt", "numbers") as output:
            assert held.acquire(blocking=False)
            output.write_text(str(number))
            held.release()
            return str(number)

    with ThreadPoolExecutor(4) as pool:
        written = set(pool.map(write, range(400)))
    assert Path("o.txt").read_text() in written
    assert not list(Path().glob(".*"))


def test_json_output_escapes_control_characters(eop):
    eop_py.write_pairs([eop_py.Pair("Story", "yes so", id="a\x9b2J\x7f")], "ids.jsonl")
    printed = eop("predict", "ids.jsonl", *MODEL, "--json")
    assert (printed.out.strip().isprintable(), printed.json["id"]) == (True, "a\x9b2J\x7f")


PLACES = ["in.csv", "cues.yaml", "said.txt", "M", "M/config.yaml", "M/manifest.json", ".", "mine"]
MINE = [f"mine/a.{end}" for end in ("csv", "jsonl", "json", "yaml", "svg", "txt")]
MINE += ["mine/report.html", "mine/curve.svg", "mine/model/a.txt", "mine/cues.yaml_results.txt"]


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    command=st.sampled_from(list(COMMANDS)),
    place=st.sampled_from(PLACES + MINE),
    prefix=st.sampled_from(["", "~/", "link/", "mine/../"]),
    content=st.binary(min_size=1, max_size=30)
    | st.sampled_from([b'{"id": "', b"id,label,p_", b"text,hypothesis\na,b\n", b"{}\n"]),
)
def test_no_command_changes_a_file_that_is_not_its_own(eop, command, place, prefix, content):
    Path("mine/model").mkdir(parents=True, exist_ok=True)
    if not Path("link").exists():
        Path("link").symlink_to(".")
    for name in MINE:
        Path(name).write_bytes(content)
    listed = json.loads(Path("M/manifest.json").read_text())["files"]
    names = [*MINE, *PLACES[:3], "M/manifest.json", *(f"M/{name}" for name in listed)]
    before = {name: Path(name).read_bytes() for name in names}
    assert eop(*COMMANDS[command][0], prefix + place).status in (0, 2)
    assert {name: Path(name).read_bytes() for name in names} == before
