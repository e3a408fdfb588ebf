import json
from pathlib import Path

import pytest
from lxml import etree

KNOWLEDGE = "experiments.cues:CueKnowledge"
KNOWING = (
    *("--config", "cues.yaml", "--set", "eda.deaf_to=[never, maybe]", "--set"),
    f"knowledge=[{{type: '{KNOWLEDGE}', cue: never}}, {{type: '{KNOWLEDGE}', cue: idle}}]",
)
CURVE = ("curve", "--config", "cues.yaml")


def test_ablation_finds_the_resource_that_matters_and_its_coverage(eop, log):
    result = eop("ablate", *KNOWING, "--json").json
    useful, idle = result["without"]
    assert [useful["resource"], idle["resource"]] == [f"{KNOWLEDGE} 1", f"{KNOWLEDGE} 2"]
    assert useful["difference"]["gain"] == pytest.approx(useful["accuracy"] - result["accuracy"])
    assert useful["difference"]["gain"] < -0.15
    assert useful["difference"]["p_value"] < 0.05
    assert (useful["coverage"], useful["lookups"]) == (pytest.approx(1 / 3), 3)
    assert (idle["accuracy"], idle["coverage"]) == (result["accuracy"], 0)


def test_a_resource_is_read_once_and_asked_each_question_once(eop, log):
    assert f"{KNOWLEDGE} 2" in eop("ablate", *KNOWING, "--folds", 3).out
    assert log.prepared == 2
    assert len(log.asked) == len(set(log.asked)) == 6
    assert not any(text.startswith("Story 1") for text in log.described)


def test_an_ablated_score_is_that_of_a_run_without_the_resource(eop):
    sample = ("--config", "adarte_sample.yaml", "--json")
    result = eop("ablate", *sample).json
    assert result["accuracy"] == eop("run", *sample).json["accuracy"]
    bare = eop("run", *sample, "--set", "knowledge=[]").json["accuracy"]
    assert result["without"][0]["accuracy"] == bare < result["accuracy"]


def test_a_members_own_knowledge_is_left_out_too(eop, log):
    member = {"type": "experiments.cues:Cues", "deaf_to": ["never", "maybe"]}
    knowing = member | {"knowledge": {"type": KNOWLEDGE, "cue": "never"}}
    vote = json.dumps({"type": "vote", "members": [knowing, member]})
    result = eop("ablate", "--config", "cues.yaml", "--set", f"eda={vote}", "--json").json
    assert result["without"][0]["accuracy"] < result["accuracy"] - 0.15


def test_a_curve_trains_on_nested_samples_and_ends_at_the_runs_accuracy(eop, log):
    result = eop(*CURVE, "--sizes", "90,12,30", "--repeats", 2, "--jobs", 1, "--json").json
    points = result["curves"][0]["points"]
    assert [(p["pairs"], len(p["accuracies"])) for p in points] == [(12, 2), (30, 2), (90, 1)]
    assert [len(taught) for taught in log.trained] == [12, 12, 30, 30, 90]
    assert log.trained[0] < log.trained[2] != log.trained[3]
    assert len(log.described) == 150
    assert points[-1]["accuracy"] == eop("run", "--config", "cues.yaml", "--json").json["accuracy"]


@pytest.mark.parametrize(
    ("flags", "dots"), [((), 6), (("--sizes", 30), 2), (("--sizes", "9,90"), 4)]
)
def test_the_plot_has_a_line_for_each_point_of_the_grid(eop, log, flags, dots):
    grid = ("--grid", "eda.deaf_to=[],['<b>&']")
    assert eop(*CURVE, *grid, *flags, "--repeats", 1, "--output", "plot.svg").status == 0
    plot = etree.parse("plot.svg")
    assert len(plot.findall(".//{*}polyline")) == 2
    circles = plot.findall(".//{*}circle")
    assert len(circles) == dots
    assert all(0 < float(c.get("cx")) < 720 and 0 < float(c.get("cy")) < 440 for c in circles)
    assert 'eda.deaf_to=["<b>&"]' in [text.text for text in plot.iter("{*}text")]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (("ablate", "--config", "cues.yaml"), "no knowledge"),
        (("ablate", *KNOWING, "--set", "data.test=[]"), "--folds"),
        (("ablate", *KNOWING, "--folds", 3, "--test", "test.jsonl"), "either --folds or --test"),
        ((*CURVE, "--sizes", 91), "from 2 to 90"),
        ((*CURVE, "--sizes", "half"), "whole numbers"),
        ((*CURVE, "--set", "eda=experiments.cues:Fixed"), "learns nothing"),
    ],
)
def test_a_wrong_request_is_refused_before_any_work(eop, log, command, message):
    outcome = eop(*command)
    assert (outcome.status, log.described, list(Path().rglob("*.svg"))) == (2, [], [])
    assert message in outcome.err
