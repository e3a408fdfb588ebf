import itertools
import random
import tracemalloc

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import eop_py
from eop_py import EopError, entailment_graph
from eop_py.graphs.hierarchy import Hierarchy
from eop_py.graphs.transitive import best_transitive
from eop_py.graphs.weights import Weights
from eop_py.toolkit.neighbours import VectorIndex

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


def best_order(weights, unknown=0):
    """A weight of 0 is not stored, and so counts as `unknown`."""
    return best_transitive(Weights(csr_array(weights), unknown), [range(len(weights))])


def solved(weights, unknown=0):
    """Row i, column j: whether i entails j."""
    order = best_order(weights, unknown)
    return np.array([[b in order.entailed[a] for b in order.group] for a in order.group])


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
    assert "also the input" in graph('{"text": "tea"}', "--output", "a.json", name="a.json").err
    with pytest.raises(EopError, match="20,000"):
        entailment_graph(subset_model(), map(str, range(20_001)))


def test_a_string_or_a_table_is_not_taken_for_its_letters_or_its_column_names(tmp_path):
    columns = {"text": ["cold tea", "tea"], "id": [1, 2]}
    frame = pd.DataFrame(columns)
    for given_whole in ("statements.txt", tmp_path / "statements.txt", columns, frame):
        with pytest.raises(EopError, match="list of strings, or one column"):
            entailment_graph(subset_model(), given_whole)
    assert entailment_graph(subset_model(), frame["text"]).groups == [["tea"], ["cold tea"]]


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


class ByFirstWord(eop_py.Neighbours):
    def index(self, texts):
        words = sorted({text.split()[0] for text in texts})
        rows = np.eye(len(words), dtype=np.float32)
        return VectorIndex(texts, lambda some: rows[[words.index(t.split()[0]) for t in some]])


def test_the_config_or_a_flag_chooses_how_neighbours_are_found(graph, monkeypatch):
    monkeypatch.setattr("toys.ByFirstWord", ByFirstWord, raising=False)
    lines = "\n".join(f"{letter}\nTea was served cold at gate {letter}" for letter in "wxyz")

    def edges(*flags):
        return len(graph(lines, "--neighbours", 1, "--json", *flags).json["edges"])

    by_first_word = ("--set", "neighbours=toys:ByFirstWord")
    assert edges(*by_first_word) == edges("--neighbours-by", "toys:ByFirstWord") == 0
    assert edges() == edges(*by_first_word, "--neighbours-by", "spelling") == 4
    assert "Did you mean 'meaning'" in graph(lines, "--neighbours-by", "meening").err


def test_a_small_graph_needs_no_sentence_encoder(tmp_path):
    config = {"eda": "toys:Subset", "neighbours": {"type": "meaning", "checkpoint": str(tmp_path)}}
    recognizer, statements = eop_py.Recognizer.from_config(config), ["tea", "cold tea", "bus", "a"]
    assert len(entailment_graph(recognizer, statements).edges) == 1
    with pytest.raises(EopError, match=r"no config\.json.*--neighbours-by spelling"):
        entailment_graph(recognizer, statements, neighbours=1)


def test_statements_that_share_nothing_stay_apart():
    found = entailment_graph(subset_model(), list("abcdefgh"), neighbours=1)
    assert (len(found.groups), found.edges) == (8, [])


def test_choosing_edges_in_one_large_part_takes_no_square_of_memory():
    count = 6000
    sources = np.arange(1, count)
    stored = csr_array((np.ones(count - 1, np.float32), (sources, sources // 10)), (count, count))
    tracemalloc.start()
    order = best_transitive(Weights(stored, 0), [range(300)])
    found = Hierarchy.of([[at] for at in range(count)], order)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found.totals[0], len(found.edges)) == (count, count - 1)
    assert peak < count**2 / 2


@pytest.mark.parametrize("wrong", [[(0, 6)], [(0, 6), (6, 0)], [(0, 6), (7, 1)]])
def test_wrong_edges_cannot_merge_two_groups_however_sure(wrong):
    truth = np.kron(np.eye(2), np.ones((6, 6))).astype(bool)
    weights = np.where(truth, 1, -1).astype(np.float32) - np.eye(12, dtype=np.float32)
    weights[tuple(zip(*wrong, strict=True))] = 4
    assert (solved(weights) == truth).all()


@given(st.integers(0, 10**6), st.integers(1, 14), st.floats(-1, 1))
def test_any_weights_give_a_transitive_relation_no_worse_than_none(seed, size, lean):
    weights = np.random.default_rng(seed).normal(lean, 1, (size, size)).astype(np.float32)
    np.fill_diagonal(weights, 0)
    reach = solved(weights)
    assert ((reach @ reach) == reach).all()
    assert reach.diagonal().all()
    assert weights[reach].sum() >= 0


@given(st.integers(0, 10**6), st.integers(1, 14))
def test_the_hierarchy_is_the_reduction_of_the_relation(seed, size):
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 1, (size, size)).astype(np.float32) * (rng.random((size, size)) < 0.5)
    np.fill_diagonal(weights, 0)
    found = Hierarchy.of([[at] for at in range(size)], best_order(weights, -0.1))
    reach = solved(weights, -0.1)
    leaders = [group[0] for group in found.groups]
    assert [np.flatnonzero(reach[at] & reach[:, at]).tolist() for at in leaders] == found.groups
    assert reach.sum(axis=0)[leaders].tolist() == found.totals
    between = reach[np.ix_(leaders, leaders)] & ~np.eye(len(leaders), dtype=bool)
    assert sorted(nx.transitive_reduction(nx.DiGraph(between)).edges) == found.edges
    assert np.where(weights, weights, -0.1)[reach & ~np.eye(size, dtype=bool)].sum() >= 0


def test_an_edge_must_outweigh_the_unknown_edges_that_it_implies():
    weights = np.kron(np.eye(2), np.ones((5, 5))).astype(np.float32) - np.eye(10, dtype=np.float32)
    weights[0, 5] = 0.5
    assert solved(weights, unknown=-0.02)[0, 5]
    assert not solved(weights, unknown=-0.025)[0, 5]


@pytest.mark.parametrize(("known", "linked"), [(3, False), (5, True)])
def test_enough_known_edges_between_two_groups_speak_for_the_unknown_ones(known, linked):
    weights = 3 * (np.kron(np.eye(2), np.ones((40, 40))) - np.eye(80)).astype(np.float32)
    weights[np.arange(known), 40 + np.arange(known)] = 2
    reach = solved(weights, unknown=-0.1)
    assert (reach[:40, 40:] == linked).all()
    assert not reach[40:, :40].any()


def test_groups_too_large_to_weigh_whole_are_still_found():
    truth = np.kron(np.tri(3), np.ones((150, 150))).astype(bool)
    noise = np.random.default_rng(0).normal(0, 0.7, truth.shape)
    weights = (np.where(truth, 1, -1) + noise).astype(np.float32)
    np.fill_diagonal(weights, 0)
    reach = solved(weights)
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
