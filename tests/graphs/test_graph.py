import itertools
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import EopError, entailment_graph
from eop_py.graphs.transitive import best_transitive

CONFIG = "eda: toys:Subset\n"
STATEMENTS = """cold coffee
coffee

very cold coffee
coffee cold
Cold coffee.
cold
late train
"""


@pytest.fixture
def graph(eop, tmp_path):
    (tmp_path / "subset.yaml").write_text(CONFIG)

    def run(content, *flags, name="statements.txt"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return eop("graph", name, "--config", "subset.yaml", *flags)

    return run


def subset_model():
    return eop_py.Recognizer.from_config({"eda": "toys:Subset"}, jobs=1)


def test_groups_are_counted_ordered_and_transitively_reduced(graph):
    assert graph(STATEMENTS, "--json").json == {
        "groups": [
            ["coffee"],
            ["cold"],
            ["cold coffee", "Cold coffee.", "coffee cold"],
            ["late train"],
            ["very cold coffee"],
        ],
        "edges": [[2, 0], [2, 1], [4, 2]],
    }


def test_the_outline(graph):
    assert graph(STATEMENTS).out.splitlines() == [
        "5  coffee",
        "4  └─ cold coffee",
        "      │ = Cold coffee.",
        "      │ = coffee cold",
        "1     └─ very cold coffee",
        "5  cold",
        "4  └─ cold coffee (as above)",
        "1  late train",
    ]


def test_a_tables_column(graph):
    table = 'Export;\nNo.;Complaint\n1;"cold; coffee"\n2;\n3;coffee\n'
    found = graph(table, "--column", "complaint", "--json", name="a.csv").json
    assert found == {"groups": [["coffee"], ["cold; coffee"]], "edges": [[1, 0]]}
    assert graph("id,Text\n1,tea\n", "--json", name="a.csv").json["groups"] == [["tea"]]
    assert graph("id,comment\n1,tea\n", "--json").json["groups"] == [["tea"]]
    assert graph("Tea was cold\n", "--json", name="a.csv").json["groups"] == [["Tea was cold"]]
    assert "--column" in graph("id,remark\n1,tea\n", name="a.csv").err
    assert "Did you mean 'remark'" in graph("id,remark\n1,tea\n", "--column", "remak").err


def test_bad_input(graph):
    assert graph(" \n\n").status == 2
    assert ".graphml" in graph("tea", "--output", "graph.png").err
    assert "also the input" in graph("tea", "--output", "a.json", name="a.json").err
    with pytest.raises(EopError, match="20,000"):
        entailment_graph(subset_model(), map(str, range(20_001)))


def test_graphml(graph, tmp_path):
    graph("<b>cold</b> & \x01tea\ntea\n", "--output", "out.graphml")
    read = nx.read_graphml(tmp_path / "out.graphml")
    assert list(read.edges) == [("1", "0")]
    assert read.nodes["1"]["label"] == "<b>cold</b> &  tea"
    assert (read.nodes["0"]["count"], read.nodes["0"]["total"]) == (1, 2)


def test_the_order_of_the_statements_changes_nothing():
    rng = random.Random(0)
    statements = list({" ".join(rng.sample("abcdefg", rng.randint(1, 3))) for _ in range(60)})
    graphs = [
        entailment_graph(subset_model(), rng.sample(statements, len(statements)), neighbours=5)
        for _ in range(2)
    ]
    assert graphs[0] == graphs[1]


def test_candidates_find_groups_larger_than_the_neighbourhood():
    topics = [["cold", "weak", "bitter", "coffee"], ["late", "dirty", "crowded", "train"]]
    statements = [" ".join(order) for words in topics for order in itertools.permutations(words)]
    found = entailment_graph(subset_model(), statements, neighbours=4)
    assert ([len(group) for group in found.groups], found.edges) == ([24, 24], [])


@pytest.mark.parametrize("wrong", [[(0, 6)], [(0, 6), (6, 0)], [(0, 6), (7, 1)]])
def test_wrong_edges_cannot_merge_two_groups_however_sure(wrong):
    truth = np.kron(np.eye(2), np.ones((6, 6))).astype(bool)
    weights = np.where(truth, 1, -1).astype(np.float32) - np.eye(12, dtype=np.float32)
    weights[tuple(zip(*wrong, strict=True))] = 4
    assert (best_transitive(weights) == truth).all()


@given(st.integers(0, 10**6), st.integers(1, 14), st.floats(-1, 1))
def test_any_weights_give_a_transitive_relation_no_worse_than_none(seed, size, lean):
    weights = np.random.default_rng(seed).normal(lean, 1, (size, size)).astype(np.float32)
    np.fill_diagonal(weights, 0)
    reach = best_transitive(weights)
    assert ((reach @ reach) == reach).all()
    assert reach.diagonal().all()
    assert weights[reach].sum() >= 0


def test_groups_too_large_to_weigh_whole_are_still_found():
    truth = np.kron(np.tri(3), np.ones((150, 150))).astype(bool)
    noise = np.random.default_rng(0).normal(0, 0.7, truth.shape)
    weights = (np.where(truth, 1, -1) + noise).astype(np.float32)
    np.fill_diagonal(weights, 0)
    reach = best_transitive(weights)
    assert ((reach @ reach) == reach).all()
    assert (reach == truth).mean() > 0.99


def test_the_threshold_is_a_half_unless_the_model_has_its_own(eop, tmp_path):
    (tmp_path / "two.txt").write_text("The tea was cold.\nThe bus was late.\n")
    eop_py.Recognizer.from_config({"eda": "toys:Doubtful"}).save("usual")
    eop_py.Recognizer.from_config({"eda": "toys:Doubtful", "graph_threshold": 0.35}).save("tuned")

    def groups(*flags):
        return len(
            eop("graph", "two.txt", "--json", "--trust-code", "--model", *flags).json["groups"]
        )

    assert (groups("usual"), groups("tuned")) == (2, 1)
    assert (groups("usual", "--threshold", 0.4), groups("tuned", "--threshold", 0.5)) == (1, 2)
    assert eop_py.load_config("graph_excitement.yaml").graph_threshold == 0.35
