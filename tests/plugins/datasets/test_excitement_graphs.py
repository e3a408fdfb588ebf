from eop_plugins.datasets.excitement_graphs import ExcitementGraphs, read_graph
from eop_py import read_pairs
from support import real_data


def test_a_graph_gives_every_ordered_pair_of_its_distinct_statements(tmp_path):
    texts = ["cold soup", "bad food", " cold  soup", "no seats"]
    nodes = [
        f'<node id="{at}"><original_text>{text}</original_text></node>'
        for at, text in enumerate(texts)
    ]
    edges = [
        f'<edge source="{source}" target="{target}"><entailment>{answer}</entailment></edge>'
        for source, target, answer in [(2, 1, " yes "), (0, 2, "yes"), (3, 1, "no")]
    ]
    file = tmp_path / "graph.xml"
    file.write_text(f"<graph>{''.join(nodes + edges)}</graph>")
    pairs = list(read_graph(file, "meals"))
    assert len({(pair.text, pair.hypothesis) for pair in pairs}) == len(pairs) == 6
    entailed = [(pair.text, pair.hypothesis) for pair in pairs if pair.label == "entailment"]
    assert entailed == [("cold soup", "bad food")]


@real_data
def test_each_topic_of_excitement_has_a_graph():
    assert set(ExcitementGraphs.files) == {pair.extra["topic"] for pair in read_pairs("excitement")}
    assert len(read_pairs("excitement_graphs:email0003")) == 13 * 12
