"""Models that earlier releases saved. They must open, and decide as they did.

Never make these again. A new format gets a folder of its own beside format-1. EDAs that
came after the release of format 1 are in format-1-added.
"""

import json
from pathlib import Path

import pytest

import eop_py
from eop_py.contracts import registry

MODELS = sorted(Path(__file__).parent.glob("format-*/*/manifest.json"))
# Natural logic saves no parameters, so a saved one has today's rules and probabilities.
PROVER = Path(__file__).parent / "format-1/natural_logic"
NO_LONGER_PROVED = {("The towels in the bathroom are wet.", "The towels are wet.")}


@pytest.mark.parametrize(
    "folder", [file.parent for file in MODELS if file.parent != PROVER], ids=lambda path: path.name
)
def test_a_released_model_decides_as_it_did(folder):
    recorded = json.loads(folder.with_suffix(".json").read_text())
    decisions = eop_py.load(folder).predict([(row["text"], row["hypothesis"]) for row in recorded])
    for decision, row in zip(decisions, recorded, strict=True):
        assert decision.probabilities == pytest.approx(row["probabilities"], abs=1e-4)


def test_released_natural_logic_gives_its_labels_except_where_it_now_abstains():
    recorded = json.loads(PROVER.with_suffix(".json").read_text())
    pairs = [(row["text"], row["hypothesis"]) for row in recorded]
    for pair, decision, row in zip(
        pairs, eop_py.load(PROVER).predict(pairs), recorded, strict=True
    ):
        assert decision.abstained == (pair in NO_LONGER_PROVED)
        if not decision.abstained:
            assert decision.label == max(row["probabilities"], key=row["probabilities"].get)


def test_a_saved_checker_opens_with_every_feature_that_its_head_weighs():
    checker = eop_py.Checker.load(Path(__file__).parent / "checkers/format-1")
    source = "The mill opened in 1902. It has two wheels."
    results = [checker.check(source, f"The mill opened in {year}.") for year in (1902, 1920)]
    assert [result.supported for result in results] == [True, False]
    (((_, _, facts),),) = checker.reader.read([eop_py.Case(source, "The mill has wheels.")])
    checker.judges.judge(facts, checker.head)
    for weights, look in zip(checker.head.looks, facts[0].looks, strict=True):
        assert len(weights) > 10
        assert weights.keys() <= look.features.keys()


def test_every_built_in_eda_has_one():
    kept = {eop_py.load(file.parent).config.eda.type for file in MODELS}
    built_in = (r for r in registry.installed() if r.target.startswith("eop_plugins."))
    assert kept == {record.name for record in built_in if record.kind == "eda"}
