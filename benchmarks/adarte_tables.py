"""Our results beside the AdArte paper's (Zanoli and Colombo 2016), written into docs/results.md.

python benchmarks/adarte_tables.py
"""

import io
import re
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from eop_py import Label, Recognizer, read_pairs
from eop_py.cli.curve import drawn
from eop_py.experiments.ablation import ablate
from eop_py.experiments.cross_validation import CrossValidation, cross_validate
from eop_py.experiments.curve import learning_curves
from eop_py.experiments.design import Design
from eop_py.experiments.significance import Difference, over_pairs
from eop_py.report.plots import curve_plot
from eop_py.report.results import is_right
from eop_py.runtime.signature import sign
from measuring import print_table

DOCS = Path(__file__).parents[1] / "docs"
CONFIG = "adarte_sick.yaml"
BASIC = "eda.classifier={type: svm, kernel: linear}"

# Each row: our settings on top of the basic system, and the paper's figure.
CLASSIFIERS = {
    "SVM, polynomial of degree 2": ("eda.classifier={type: svm, kernel: poly, degree: 2}", 81.2),
    "Random forest": ("eda.classifier=forest", 80.5),
    "Decision tree (J48 in the paper)": ("eda.classifier=tree", 77.7),
    "Logistic regression": ("eda.classifier=logistic", 77.2),
    "Naive Bayes": ("eda.classifier=naive_bayes", 72.6),
}
MATCHING = {
    "Lemma only": ("eda.node_match=lemma", 80.4 - 20.1),
    "Dependency relation only": ("eda.node_match=dep", 80.4 - 12.3),
}
NO_RESOURCES = {"Basic system 2: no resources": ("knowledge=[]", 77.8)}
PAPER_BASIC, PAPER_BASELINE = 80.4, 62.1
PAPER_WITHOUT = {
    "wordnet": (77.5, 0.02018),
    "catvar": (80.2, 0.00047),
    "verbocean": (80.7, 0.00217),
}
PAPER_LABELS = {
    Label.CONTRADICTION: (88.8, 73.2, 80.2),
    Label.ENTAILMENT: (80.6, 71.2, 75.6),
    Label.NEUTRAL: (81.9, 90.4, 86.0),
}
PAPER_CONFUSION = {
    Label.NEUTRAL: (2523, 206, 61),
    Label.ENTAILMENT: (400, 999, 5),
    Label.CONTRADICTION: (156, 35, 521),
}
PAPER_THREE_WAY = {
    "Illinois-LH": 84.6,
    "ECNU": 83.6,
    "UNAL-NLP": 83.1,
    "AdArte, the paper": 82.4,
    "SemantiKLUE": 82.3,
    "The Meaning Factory": 81.6,
    "Bowman's LSTM": 80.8,
}
PAPER_TWO_WAY = {"AdArte, the paper": 86.3, "TIE": 78.8, "P1EDA": 77.6}
CHANGE = ("Ours", "Change", "p", "Paper", "Change")


def markdown(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        print_table(headers, rows)
    return printed.getvalue()


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def change(accuracy: float, difference: Difference, paper: float) -> list[str]:
    p_value = "<0.001" if difference.p_value < 0.001 else f"{difference.p_value:.3f}"
    ours = [percent(accuracy), f"{100 * difference.gain:+z.1f}", p_value]
    return [*ours, f"{paper:.1f}", f"{paper - PAPER_BASIC:+.1f}"]


def rightness(result: CrossValidation) -> list[bool]:
    first, labels = result.first_repeat, tuple(result.pooled.confusion)
    return [is_right(*both, labels) for both in zip(first.pairs, first.decisions, strict=True)]


def development_tables(design: Design) -> dict[str, str]:
    variants = NO_RESOURCES | CLASSIFIERS | MATCHING
    system = Recognizer.from_config(CONFIG, [BASIC])
    others = [Recognizer.from_config(CONFIG, [BASIC, setting]) for setting, _ in variants.values()]
    basic, *results = cross_validate([system, *others], design)
    rows = {
        name: [name, *change(found.accuracy, over_pairs(rightness(found), rightness(basic)), paper)]
        for (name, (_, paper)), found in zip(variants.items(), results, strict=True)
    }

    def table(header: str, first: str, names: Sequence[str], *last: list[str]) -> str:
        reference = [first, percent(basic.accuracy), "", "", str(PAPER_BASIC), ""]
        return markdown((header, *CHANGE), [reference, *(rows[name] for name in names), *last])

    baseline = percent(basic.pooled.majority_baseline)
    left_out = [
        [
            row.resource,
            *change(row.accuracy, row.difference, PAPER_WITHOUT[row.resource][0]),
            f"{row.coverage:.3%}",
            f"{PAPER_WITHOUT[row.resource][1]:.3%}",
        ]
        for row in ablate(system, design).without
    ]
    curve = learning_curves([system], design, repeats=1)[0]
    plot = curve_plot("The basic system on SICK", {"": [drawn(point) for point in curve]})
    (DOCS / "adarte_curve.svg").write_text(plot, encoding="utf-8")
    return {
        "table 5": table(
            "System",
            "Basic system 1: linear SVM, three resources",
            list(NO_RESOURCES),
            ["Baseline: always neutral", baseline, "", "", str(PAPER_BASELINE), ""],
        ),
        "table 6": table("Classifier", "SVM, linear", list(CLASSIFIERS)),
        "table 7": markdown(("Left out", *CHANGE, "Our coverage", "The paper's"), left_out),
        "node matching": table("Nodes match by", "Lemma and relation", list(MATCHING)),
    }


def ranking(theirs: dict[str, float], ours: float) -> str:
    scores = sorted((theirs | {"**AdArte, ours**": 100 * ours}).items(), key=lambda row: -row[1])
    return markdown(("System", "Accuracy"), [(name, f"{score:.1f}") for name, score in scores])


def test_tables(design: Design) -> dict[str, str]:
    recognizer = Recognizer.from_config(CONFIG)
    training, test = ([design.pairs[row] for row in rows] for rows in design.splits[0])
    metrics = recognizer.fit(training).evaluate(test)
    merged = [replace(pair, label=pair.label.two_way) for pair in training if pair.label]
    two_way = recognizer.fit(merged).evaluate(test)
    scores = []
    for label, paper in PAPER_LABELS.items():
        own = metrics.per_label[label]
        ours = (own.precision, own.recall, own.f1)
        scores.append([label, *(f"{percent(a)} ({b})" for a, b in zip(ours, paper, strict=True))])
    confusion = []
    for gold, paper in PAPER_CONFUSION.items():
        counts = (metrics.confusion[gold][guess] for guess in PAPER_CONFUSION)
        confusion.append([gold, *(f"{a:,} ({b:,})" for a, b in zip(counts, paper, strict=True))])
    return {
        "table 8": markdown(("Label", "Precision", "Recall", "F1"), scores),
        "table 9": markdown(("Gold, and predicted:", *PAPER_CONFUSION), confusion),
        "table 12, three labels": ranking(PAPER_THREE_WAY, metrics.accuracy),
        "table 12, two labels": ranking(PAPER_TWO_WAY, two_way.accuracy),
        "signature": f"```\n{sign(recognizer, **design.checksums)}\n```\n",
    }


def main() -> None:
    training = read_pairs("sick:train") + read_pairs("sick:trial")
    tables = development_tables(Design.folded(training, 3))
    tables |= test_tables(Design.held_out(training, read_pairs("sick:test")))
    page = DOCS / "results.md"
    marked = re.compile(r"(<!-- (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
    text = page.read_text(encoding="utf-8")
    page.write_text(marked.sub(lambda m: f"{m[1]}\n{tables[m[2]]}\n{m[3]}", text), encoding="utf-8")
    for name, table in tables.items():
        print(f"{name}\n\n{table}")


if __name__ == "__main__":
    main()
