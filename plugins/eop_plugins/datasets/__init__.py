"""Public data sets by name."""

from eop_py import Plugin

DATASETS = [
    Plugin("dataset", name, summary, f"eop_plugins.datasets.{target}")
    for name, summary, target in [
        ("sample", "Made-up, model-labelled pairs for trying things out", "sample:Sample"),
        ("sick", "SICK, as released for SemEval-2014: picture captions, three-way", "sick:Sick"),
        ("rte1", "The first PASCAL RTE challenge", "rte:Rte1"),
        ("rte2", "The second PASCAL RTE challenge, complete", "rte:Rte2"),
        ("rte3", "The third PASCAL RTE challenge", "rte:Rte3"),
        ("rte3_de", "RTE-3 in German", "rte:Rte3German"),
        ("rte3_it", "RTE-3 in Italian", "rte:Rte3Italian"),
        ("excitement", "A railway's customer feedback, in 19 topics", "excitement:Excitement"),
        (
            "excitement_graphs",
            "The gold entailment graphs of those topics, as pairs",
            "excitement_graphs:ExcitementGraphs",
        ),
        ("med", "The Monotonicity Entailment Dataset, in two halves", "med:Med"),
        ("banking77", "A bank's customer queries, in 77 classes", "banking:Banking77"),
        ("wice", "Wikipedia's claims against the pages that they cite", "grounding:Wice"),
        ("factcheck", "A chatbot's claims against search results", "grounding:Factcheck"),
        ("summedits", "Summaries with small edits, in four domains", "grounding:SummEdits"),
        ("ragtruth", "Models' answers, with their unsupported spans", "grounding:RagTruth"),
        ("qags", "Sentences of news summaries against their articles", "grounding:Qags"),
        ("begin", "Replies in a dialogue against a given fact", "grounding:Begin"),
    ]
]
