import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from eop_py.experiments.significance import over_folds, over_pairs

DEAF = ("--set", "eda.deaf_to=[never, maybe]")


@pytest.fixture
def run(eop, log):
    def make(name, *flags, command="run"):
        return eop(command, "--config", "cues.yaml", "--output", name, *flags, "--json").json

    return make


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=200))
def test_the_p_value_is_the_exact_binomial_test(outcomes):
    wins, losses = outcomes.count((True, False)), outcomes.count((False, True))
    expected = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1
    ours, theirs = ([float(score) for score in side] for side in zip(*outcomes, strict=True))
    assert over_pairs(*zip(*outcomes, strict=True)).p_value == pytest.approx(expected)
    assert over_folds(ours, theirs).p_value == pytest.approx(expected)


def test_the_interval_is_that_of_resampling_the_pairs():
    random = np.random.default_rng(1)
    ours, theirs = random.random(400) < 0.8, random.random(400) < 0.7
    gaps = ours.astype(int) - theirs
    resampled = gaps[random.integers(len(gaps), size=(10_000, len(gaps)))]
    expected = np.percentile(resampled.mean(axis=1), [2.5, 97.5])
    assert over_pairs(ours, theirs).interval == pytest.approx(tuple(expected), abs=0.006)


def test_runs_are_held_against_the_first(eop, run):
    scores = [run("good"), run("deaf", *DEAF), run("same")]
    result = eop("compare", "good", "deaf", "same", "--json").json
    assert [row["accuracy"] for row in result["runs"]] == [own["accuracy"] for own in scores]
    first, deaf, same = (row["difference"] for row in result["runs"])
    assert (first, same["p_value"]) == (None, 1)
    assert deaf["p_value"] < 0.05
    lost = [p for p in result["disagreements"] if p["labels"][0] == p["gold"] != p["labels"][1]]
    assert len(lost) == deaf["losses"] > 0
    shown = eop("compare", "good", "deaf", "--pairs", 2).out
    assert "McNemar" in shown
    assert shown.count("Story 1-") == 2


def test_a_long_text_without_spaces_is_cut_and_not_dropped(eop, run):
    rows = map(json.loads, Path("test.jsonl").read_text().splitlines())
    long = (row | {"text": f"{'字' * 300} {row['text']}"} for row in rows)
    Path("test.jsonl").write_text("\n".join(map(json.dumps, long)))
    run("good"), run("deaf", *DEAF)
    assert eop("compare", "good", "deaf", "--pairs", 1).out.count("字") == 200


def test_the_order_of_the_test_pairs_does_not_matter(eop, run):
    Path("back.jsonl").write_text("\n".join(Path("test.jsonl").read_text().splitlines()[::-1]))
    run("forth"), run("back", "--test", "back.jsonl")
    assert eop("compare", "forth", "back", "--json").json["disagreements"] == []


def test_a_two_way_run_makes_the_comparison_two_way(eop, run, write_pairs):
    write_pairs("two.jsonl", 90, two_way=True)
    three, two = run("three", *DEAF), run("two", "--train", "two.jsonl")
    result = eop("compare", "three", "two", "--json").json
    assert "two-way" in result["note"]
    assert result["runs"][0]["accuracy"] > three["accuracy"]
    assert result["runs"][1]["accuracy"] == two["accuracy"]


def test_cross_validations_get_the_sign_test_over_their_folds(eop, run):
    good = run("good", "--folds", 6, command="cv")
    run("deaf", "--folds", 6, *DEAF, command="cv")
    result = eop("compare", "good", "deaf", "--json").json
    assert (result["folds"], result["runs"][0]["accuracy"]) == (6, good["accuracy"])
    assert result["runs"][1]["difference"]["p_value"] == pytest.approx(2 / 2**6)
    run("other", "--folds", 6, "--set", "seed=1", command="cv")
    assert "same folds" in eop("compare", "good", "other").err


def test_what_cannot_be_compared_is_refused(eop, run, write_pairs):
    write_pairs("other.jsonl", 60, seed=2)  # as many pairs, with the same ids and labels
    (
        run("a"),
        run("b", "--test", "other.jsonl"),
        run("untested", "--set", "data.test=[]"),
        run("cut"),
    )
    Path("cut/predictions.jsonl").write_text("")
    for others, message in [
        (["b"], "different data"),
        (["untested"], "no scores"),
        (["cut"], "has changed"),
        (["nowhere"], "not a folder"),
        ([], "at least two"),
    ]:
        outcome = eop("compare", "a", *others)
        assert outcome.status == 2
        assert message in outcome.err


@pytest.mark.parametrize(("folds", "least"), [(3, "0.250"), (5, "0.062"), (6, None)])
def test_too_few_folds_for_any_significance_are_pointed_out(eop, run, folds, least):
    run("good", "--folds", folds, command="cv")
    run("deaf", "--folds", folds, *DEAF, command="cv")
    grid = eop("cv", "--config", "cues.yaml", "--folds", folds, "--grid", "eda.classifier.c=1,2")
    note = eop("compare", "good", "deaf", "--json").json["note"] or ""
    caution = f"cannot reach 0.05: p is at least {least or ''}"
    for said in (eop("compare", "good", "deaf").out, note, grid.err):
        assert (caution in " ".join(said.split())) == bool(least)
