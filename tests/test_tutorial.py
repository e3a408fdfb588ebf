"""The tutorial is followed as a reader would follow it, and must print what it shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

TEXT = (Path(__file__).parents[1] / "docs" / "checking-in-ci.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXT, re.MULTILINE | re.DOTALL)


def comparable(output):
    """Scores differ a little between processors, and pytest's seconds between runs."""
    output = re.sub(r"(?<=  )0\.\d\d(?=  )| in \d+\.\d+s.*", "", output)
    return [line.split() for line in output.strip().splitlines()]


def commands(block):
    return re.findall(r"^\$ (.*)", block, re.MULTILINE)


def test_each_step_prints_what_the_tutorial_shows(tmp_path):
    (help_page,) = blocks("markdown")
    (tmp_path / "help.md").write_text(help_page)
    for block in blocks("python"):
        (tmp_path / re.match(r"# (\S+)", block)[1]).write_text(block)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "COLUMNS": "120"}
    environment["PYTEST_ADDOPTS"] = "-p no:warnings"  # Some releases of spaCy warn on import.
    # The first use downloads the models, and says so.
    fetch = ["eop", "resources", "fetch", "--config", "check_base.yaml"]
    subprocess.run(fetch, env=environment, check=True)
    for block in blocks("console"):
        printed = subprocess.run(
            ["bash", "-c", "\n".join(commands(block))],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout
        shown = re.sub(r"^\$ .*\n", "", block, flags=re.MULTILINE)
        assert comparable(printed) == comparable(shown), printed
    assert "within 90 days" in (tmp_path / "checked.html").read_text()


def test_the_workflow_runs_the_commands_that_were_tried():
    (workflow,) = blocks("yaml")
    steps = yaml.safe_load(workflow)["jobs"]["check"]["steps"]
    tried = [command for block in blocks("console") for command in commands(block)]
    record, check = [step["run"] for step in steps if "answers.jsonl" in step.get("run", "")]
    assert record in tried
    assert f"{check} > checked.txt" in tried
