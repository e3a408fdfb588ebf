import json
import os
import subprocess
import sys

import pytest


def run(*words, site, cwd):
    env = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run(
        [sys.executable, *words], env=env, cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("kind", ["eda", "pipeline", "knowledge", "neighbours", "reader"])
def test_scaffold_install_test_and_run(kind, eop, tmp_path):
    written = eop("new-plugin", "my-idea", "--kind", kind, "--json").json
    place = {"site": tmp_path / "site", "cwd": tmp_path}
    install = ("install", "--no-deps", "--no-build-isolation", "--target", "site", "./my-idea")
    run("-m", "pip", *install, **place)
    assert " passed" in run("-m", "pytest", "my-idea/tests", **place)
    metrics = json.loads(
        run("-m", "eop_py", "run", "--config", written["config"], "--json", **place)
    )
    assert metrics["pairs"] == 70
    assert metrics["accuracy"] > metrics["majority_baseline"] + 0.05
    without_plugin = eop("run", "--config", written["config"])
    assert without_plugin.status == 2
    assert f"unknown {kind} 'my-idea'" in without_plugin.err


def test_a_useful_eda_takes_under_forty_lines(eop, tmp_path):
    eop("new-plugin", "short")
    (component,) = tmp_path.glob("short/*/component.py")
    assert len(component.read_text().splitlines()) < 40


@pytest.mark.parametrize("name", ["adarte", "taken", "../up", "two words", "9lives"])
def test_a_name_that_cannot_work_is_refused(name, eop, tmp_path):
    (tmp_path / "taken").mkdir()
    assert eop("new-plugin", name).status == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]
