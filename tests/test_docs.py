"""The manual is run, and held to the code."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from eop_py.cli.app import build_app
from eop_py.config.loading import find_config
from support import real_data

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def each_page(*languages):
    pages = [page for page in PAGES if not languages or blocks(page, "|".join(languages))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each_page("python")
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    namespace = {}
    for block in blocks(page, "python"):
        if named := re.match(r"# (\w+\.py)\n", block):
            Path(named[1]).write_text(block)
        else:
            exec(compile(block, page.name, "exec"), namespace)


@each_page("sh")
def test_commands_have_real_flags_and_shipped_configs_and_scripts_exist(page):
    text = "\n".join(blocks(page, "sh")).replace("\\\n", " ")
    for command in re.findall(r"\beop (\w[^\n|&>#]*)", text):
        words = shlex.split(command)
        build_app().parse_args(words)
        for name in re.findall(r"--config (\w+_(?:sick|rte|sample|excitement)\S*)", command):
            assert find_config(name)
    for script in re.findall(r"benchmarks/[\w/]+\.py", page.read_text()):
        assert (ROOT / script).is_file()


@each_page()
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("script", ["docs/generate_options.py", "docs/generate_api.py"])
def test_a_generated_reference_is_current(script):
    generator = runpy.run_path(str(ROOT / script))
    is_current = generator["PAGE"].read_text(encoding="utf-8") == generator["reference"]()
    assert is_current, f"Run: python {script}"


README_OUTPUTS = re.findall(
    r"^```sh\n(eop [^`]*)```\n\n```text\n([^`]*)```", PAGES[0].read_text(), re.MULTILINE
)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        pytest.param(command, shown, id=command.split()[1], marks=[real_data] * ("sick" in command))
        for command, shown in README_OUTPUTS
    ],
)
def test_the_readme_shows_real_output(command, shown, tmp_path):
    _, *words = shlex.split(command.replace("\\\n", " "))
    environment = os.environ | {"COLUMNS": "100"}
    done = subprocess.run(
        [sys.executable, "-m", "eop_py", *words], cwd=tmp_path, env=environment, capture_output=True
    )

    def lines(text):
        """A checkpoint's scores vary a little with the processor."""
        return {re.sub(r"\b0\.\d\d\b", "0.xx", line).rstrip() for line in text.splitlines()}

    assert lines(shown) - {"..."} <= lines((done.stdout + done.stderr).decode())
