"""docs/results.md: AdArte on SICK, beside the tables of Zanoli and Colombo (2016)."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from accuracy import figure
from accuracy.scoring import p_value, pairs_of, percent
from eop_py import Label, Metrics, Recognizer
from eop_py.cli.curve import plot_point
from eop_py.experiments.ablation import ablate
from eop_py.experiments.cross_validation import CrossValidation, cross_validate
from eop_py.experiments.curve import learning_curves
from eop_py.experiments.design import Design
from eop_py.experiments.significance import Difference, over_pairs
from eop_py.report.plots import curve_plot
from eop_py.report.results import is_right

TRAINING = ("sick:train", "sick:trial")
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


def _basic_system(*settings: str) -> Recognizer:
    return Recognizer.from_config(CONFIG, [BASIC, *settings])


def _folds() -> Design:
    return Design.folded(pairs_of(*TRAINING), 3)


@cache
def _cross_validated_systems() -> tuple[CrossValidation, dict[str, CrossValidation]]:
    """The results of the basic system and of each variant. One run lets them share features."""
    variants = NO_RESOURCES | CLASSIFIERS | MATCHING
    systems = [_basic_system(), *(_basic_system(setting) for setting, _ in variants.values())]
    basic, *results = cross_validate(systems, _folds())
    return basic, dict(zip(variants, results, strict=True))


def _change(accuracy: float, difference: Difference, paper: float) -> list[str]:
    ours = [percent(accuracy), f"{100 * difference.gain:+z.1f}", p_value(difference.p_value)]
    return [*ours, f"{paper:.1f}", f"{paper - PAPER_BASIC:+.1f}"]


def _correct_by_pair(result: CrossValidation) -> list[bool]:
    first, labels = result.first_repeat, tuple(result.pooled.confusion)
    return [is_right(*both, labels) for both in zip(first.pairs, first.decisions, strict=True)]


def _against_basic(header: str, basic_name: str, variants: dict) -> Iterable:
    basic, results = _cross_validated_systems()
    yield header, *CHANGE
    yield basic_name, percent(basic.accuracy), "", "", str(PAPER_BASIC), ""
    for name, (_, paper) in variants.items():
        difference = over_pairs(_correct_by_pair(results[name]), _correct_by_pair(basic))
        yield name, *_change(results[name].accuracy, difference, paper)


@figure(minutes=1)
def adarte_paper_table_5():
    yield from _against_basic("System", "Basic system 1: linear SVM, three resources", NO_RESOURCES)
    baseline = percent(_cross_validated_systems()[0].pooled.majority_baseline)
    yield "Baseline: always neutral", baseline, "", "", str(PAPER_BASELINE), ""


@figure(minutes=1)
def adarte_paper_table_6():
    return _against_basic("Classifier", "SVM, linear", CLASSIFIERS)


@figure(minutes=1)
def adarte_paper_node_matching():
    return _against_basic("Nodes match by", "Lemma and relation", MATCHING)


@figure(minutes=1)
def adarte_paper_table_7():
    yield "Left out", *CHANGE, "Our coverage", "The paper's"
    for row in ablate(_basic_system(), _folds()).without:
        accuracy, coverage = PAPER_WITHOUT[row.resource]
        change = _change(row.accuracy, row.difference, accuracy)
        yield row.resource, *change, f"{row.coverage:.3%}", f"{coverage:.3%}"


@figure(minutes=1, file="adarte_curve.svg")
def adarte_paper_curve():
    (curve,) = learning_curves([_basic_system()], _folds(), repeats=1)
    return curve_plot("The basic system on SICK", {"": [plot_point(point) for point in curve]})


@cache
def _tested(*, two_way: bool = False) -> Metrics:
    training = pairs_of(*TRAINING)
    if two_way:
        training = [replace(pair, label=pair.label.two_way) for pair in training]
    return Recognizer.from_config(CONFIG).fit(training).evaluate(pairs_of("sick:test"))


@figure(minutes=1)
def adarte_paper_table_8():
    yield "Label", "Precision", "Recall", "F1"
    for label, paper in PAPER_LABELS.items():
        own = _tested().per_label[label]
        ours = (own.precision, own.recall, own.f1)
        yield label, *(f"{percent(a)} ({b})" for a, b in zip(ours, paper, strict=True))


@figure(minutes=1)
def adarte_paper_table_9():
    yield "Gold, and predicted:", *PAPER_CONFUSION
    for gold, paper in PAPER_CONFUSION.items():
        counts = (_tested().confusion[gold][guess] for guess in PAPER_CONFUSION)
        yield gold, *(f"{a:,} ({b:,})" for a, b in zip(counts, paper, strict=True))


def _ranking(theirs: dict[str, float], ours: Metrics) -> Iterable:
    scores = theirs | {"**AdArte, ours**": 100 * ours.accuracy}
    yield "System", "Accuracy"
    for name in sorted(scores, key=scores.get, reverse=True):
        yield name, f"{scores[name]:.1f}"


@figure(minutes=1)
def adarte_paper_table_12_three_way():
    return _ranking(PAPER_THREE_WAY, _tested())


@figure(minutes=1)
def adarte_paper_table_12_two_way():
    return _ranking(PAPER_TWO_WAY, _tested(two_way=True))
