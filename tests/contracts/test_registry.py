import subprocess
import sys

import pytest

from eop_py.contracts import registry

HOOK = """
from eop_py import Plugin, hookimpl

@hookimpl
def eop_components():
    return [{}]
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a one-module package by writing its metadata."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    names = []

    def package(name, source):
        names.append(name)
        (site / f"{name}.py").write_text(source)
        (site / f"{name}-1.dist-info").mkdir()
        (site / f"{name}-1.dist-info/METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (site / f"{name}-1.dist-info/entry_points.txt").write_text(f"[eop_py]\n{name} = {name}\n")
        registry.installed.cache_clear()

    yield package
    registry.installed.cache_clear()
    for name in names:
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    "source", ["import missing_library", "raise SystemExit(3)", HOOK.format("'text'"), "x = 1"]
)
def test_a_broken_plugin_is_reported_and_stops_nothing_else(source, install, eop):
    install("broken", source)
    outcome = eop("plugins", "--json")
    assert "broken plugin 'broken'" in outcome.err
    assert "adarte" in [record["name"] for record in outcome.json["plugins"]]


def test_two_components_of_one_name_are_an_error(install, eop):
    install("rival", HOOK.format("Plugin('eda', 'adarte', '', 'toys:Coverage')"))
    outcome = eop("run", "--config", "adarte_sample.yaml")
    assert outcome.status == 2
    assert "toys:Coverage both call themselves 'adarte'" in outcome.err


def test_a_missing_extra_gives_the_install_command(install, eop):
    install("heavy", HOOK.format("Plugin('eda', 'heavy', '', 'absent_library:X', extra='neural')"))
    assert "pip install '.[neural]'" in eop("plugins", "heavy").err


def test_a_class_of_the_wrong_kind_is_refused(eop):
    outcome = eop("run", "--config", "adarte_sample", "--set", "eda=toys:Splitter")
    assert "must be a subclass of eop_py.EDA" in outcome.err


def test_describing_a_component(eop):
    options = {
        option["name"]: option for option in eop("plugins", "adarte", "--json").json["options"]
    }
    assert (options["form"]["takes"], options["form"]["default"]) == (
        "dep, path, path_lemma",
        "dep",
    )
    assert "Did you mean 'wordnet'" in eop("plugins", "wordnett").err


def test_listing_imports_no_component():
    script = "import sys; from eop_py.cli.app import main; main(['plugins']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1]
    components = {record.target.partition(":")[0] for record in registry.installed()}
    assert len(components) > 20
    assert "eop_plugins" in loaded.split()
    assert not {"spacy", "torch", "numba", "sklearn", *components} & set(loaded.split())


def test_an_unpackaged_class_runs_but_its_model_must_be_trusted(eop):
    assert eop("run", "--config", "adarte_sample", "--set", "eda=toys:Forgetful").status == 0
    predict = ("predict", "--model", "runs/adarte_sample/model", "--text", "a", "--hypothesis", "b")
    assert "--trust-code" in eop(*predict).err
    assert eop(*predict, "--trust-code").status == 0
