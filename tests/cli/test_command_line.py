import json
import os
import subprocess
import sys

import pytest

from eop_py import checksum
from eop_py.cli.app import COMMANDS

PAIR = ("--text", "A man is not eating.", "--hypothesis", "A man is eating.")
EOP = (sys.executable, "-m", "eop_py")


def test_run_prints_the_table_and_writes_the_results(eop, tmp_path):
    outcome = eop("run", "--config", "adarte_sample.yaml")
    assert outcome.status == 0
    for part in ("95% interval", "Majority baseline", "precision", "recall", "gold \\ predicted"):
        assert part in outcome.out
    folder = tmp_path / "runs" / "adarte_sample"
    metrics = json.loads((folder / "metrics.json").read_text())
    assert metrics["accuracy"] > metrics["majority_baseline"] + 0.3
    again = eop("evaluate", "--model", folder / "model", "sample:test", "--json").json
    assert again["confusion"] == metrics["confusion"]
    predicted = eop("predict", "--model", folder / "model", "sample:test", "--json").out
    assert predicted == (folder / "predictions.jsonl").read_text()


def test_one_pair(eop, sample_model):
    decision = eop("predict", "--model", sample_model, *PAIR, "--json").json
    assert (decision["label"], decision["abstained"]) == ("contradiction", False)
    assert sum(decision["probabilities"].values()) == pytest.approx(1)


@pytest.mark.parametrize("text", ["-5 degrees is cold", "[1, 2]", "None", "a=b", "?!"])
def test_any_text_is_a_text(eop, sample_model, text):
    flags = ("--text", text, "--hypothesis", "It is cold", "--explain", "--json")
    assert eop("predict", "--model", sample_model, *flags).json["explanation"]["text"] == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("rnu",), "run"),
        (("run",), "--config"),
        (("run", "--config", "nothing.yaml"), "no config 'nothing.yaml'"),
        (("run", "--config", "adarte_sample", "--set", "eda.fomr=path"), "Did you mean 'form'"),
        (("run", "--config", "adarte_sample", "--train", "gone.tsv"), "gone.tsv does not exist"),
        (("run", "--config", "adarte_sample", "--test", "sample:tset"), "Did you mean 'test'"),
        (("run", "--config", "adarte_sample", "--jobs", "0"), "jobs"),
        (("predict", "--config", "adarte_sample", *PAIR), "needs training"),
        (("predict", "--model", ".", *PAIR), "not a saved model"),
        (("predict", *PAIR), "--model DIR or --config"),
        (("predict", "--model", ".", "--text", "a"), "both --text and --hypothesis"),
        (("resources", "fetch"), "--config"),
        (("resources", "--config", "adarte_sample", "--model", "."), "either --model DIR or"),
    ],
)
def test_the_users_faults_get_one_message_and_status_2(eop, arguments, message):
    outcome = eop(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert "Traceback" not in outcome.err


def test_a_failed_run_leaves_the_earlier_one_whole(eop, tmp_path):
    run = ("run", "--config", "adarte_sample", "--output", "out")
    assert eop(*run).status == 0
    before = checksum(tmp_path / "out")
    for change, message in {
        "eda=toys:Unnormalised": "that sum to 1",
        "eda.classifier.class_weight={non_entailment: 2}": "class_weight names 'non_entailment'",
    }.items():
        failed = eop(*run, "--set", change)
        assert failed.status == 2
        assert message in failed.err
        assert checksum(tmp_path / "out") == before


def test_resources_lists_what_a_config_needs(eop):
    listed = eop("resources", "list", "--config", "adarte_sick.yaml", "--json").json["resources"]
    assert {"wordnet", "catvar", "verbocean", "sick"} <= {resource["name"] for resource in listed}
    fetched = eop("resources", "fetch", "--config", "adarte_sample.yaml", "--json").json
    assert all(resource["folder"] and resource["terms"] for resource in fetched["resources"])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(eop, command):
    outcome = eop(command, "--help")
    assert outcome.status == 0
    assert f"eop {command}" in outcome.out


def test_help_imports_nothing_heavy():
    script = "import sys; from eop_py.cli.app import main; main(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1]
    assert not {"numpy", "pydantic", "yaml"} & set(loaded.split())


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*EOP, "convert", "sample:train"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_gets_one_message():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*EOP, "plugins", "--json"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"No space left" in done.stderr


def test_a_run_is_not_written_into_a_model(eop):
    eop("run", "--config", "adarte_sample", "--output", "out")
    outcome = eop("run", "--config", "adarte_sample", "--output", "out/model")
    assert (outcome.status, "is a saved model" in outcome.err) == (2, True)


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_predictions_replace_predictions_but_never_pairs(eop, sample_model, tmp_path, name):
    predict = ("predict", "--model", sample_model, "sample:test", "--explain", "--output", name)
    assert [eop(*predict).status for _ in range(2)] == [0, 0]
    eop("convert", "sample:train", "--output", name, "--force")
    before = checksum(tmp_path / name)
    assert "would be lost" in eop(*predict).err
    assert checksum(tmp_path / name) == before


def test_a_mistyped_flag_is_named_and_one_flag_takes_several_files(eop):
    assert "--txt" in eop("predict", "--model", ".", "--txt", "a", "--hypothesis", "b").err
    both = ("--test", "sample:train", "sample:test")
    assert eop("run", "--config", "adarte_sample", *both, "--json").json["pairs"] == 280
