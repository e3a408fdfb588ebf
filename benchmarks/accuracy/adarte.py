"""AdArte's richer options, its German config, and Table 11 of Zanoli and Colombo (2016)."""

from functools import cache

from accuracy import figure
from accuracy.scoring import cross_validated, percent, tested
from eop_py import Label, Metrics, Recognizer, read_pairs, score

CONFIG = "adarte_excitement.yaml"
SPLITS = ("mix-balanced", "mix-unbalanced", "pure-balanced", "pure-unbalanced")
LINEAR = "eda.classifier={type: svm, kernel: linear}"

# Each row: our settings, and the paper's accuracy and F1 on each split.
SYSTEMS = {
    "SVM, polynomial": ([], [(78.7, 79.0), (84.7, 64.2), (66.1, 67.5), (76.9, 21.9)]),
    "Random forest": (
        ["eda.classifier=forest"],
        [(77.7, 78.0), (85.3, 67.4), (64.4, 64.8), (77.4, 21.5)],
    ),
    "SVM, linear": ([LINEAR], [(75.4, 75.9), (81.3, 59.4), (65.9, 69.3), (75.0, 21.9)]),
    "SVM, linear, no resources": (
        [LINEAR, "knowledge=[]"],
        [(75.3, 75.8), (80.7, 57.6), (66.0, 69.8), (74.9, 21.7)],
    ),
    "Decision tree": (
        ["eda.classifier=tree"],
        [(74.7, 74.4), (81.6, 60.6), (63.1, 64.8), (73.7, 19.5)],
    ),
    "Naive Bayes": (
        ["eda.classifier=naive_bayes"],
        [(68.1, 68.8), (72.8, 52.1), (66.4, 67.7), (70.2, 27.1)],
    ),
}
PAPER_BASELINES = (50.7, 74.5, 50.0, 87.3)


@figure(minutes=2)
def adarte_richer():
    configs = ("adarte_plus_sick.yaml", "adarte_sick.yaml")
    yield "Accuracy (%)", *(f"`{config}`" for config in configs)
    yield "SICK's test set", *(percent(tested(config).accuracy) for config in configs)
    folded = (cross_validated(config, [[]], folds=5, repeats=2)[0] for config in configs)
    name = "Its training data, on which the settings were chosen, in 5 folds twice"
    yield name, *(percent(result.accuracy) for result in folded)


@figure(minutes=1)
def adarte_german():
    metrics = tested("adarte_rte3_de.yaml")
    yield "Config", "Accuracy", "95% interval", "The commonest label"
    interval = " to ".join(map(percent, metrics.interval))
    majority = percent(metrics.majority_baseline)
    yield "`adarte_rte3_de.yaml`", percent(metrics.accuracy), interval, majority


@cache
def _on_excitement(split: str) -> dict[str, Metrics]:
    train, test = (read_pairs(f"excitement:{split}-{half}") for half in ("train", "test"))
    # One analysis for all the systems, so that they share their features too.
    analyse = Recognizer.from_config(CONFIG).analyse
    seen, unseen = analyse(train), analyse(test)
    results = {}
    for name, (settings, _) in SYSTEMS.items():
        recognizer = Recognizer.from_config(CONFIG, settings).fit(train, analysed=seen)
        results[name] = score(zip(test, recognizer.predict(test, analysed=unseen), strict=True))
    return results


def _beside_paper(name, measure, paper):
    ours = (measure(_on_excitement(split)[name]) for split in SPLITS)
    return [f"{percent(own)} ({theirs})" for own, theirs in zip(ours, paper, strict=True)]


@figure(minutes=10)
def adarte_excitement_accuracy():
    yield "Accuracy", *SPLITS
    for name, (_, paper) in SYSTEMS.items():
        yield name, *_beside_paper(name, lambda m: m.accuracy, [accuracy for accuracy, _ in paper])
    yield "Baseline", *_beside_paper("SVM, linear", lambda m: m.majority_baseline, PAPER_BASELINES)


@figure(minutes=10)
def adarte_excitement_f1():
    yield "F1 of entailment", *SPLITS
    for name, (_, paper) in SYSTEMS.items():
        f1s = [f1 for _, f1 in paper]
        yield name, *_beside_paper(name, lambda m: m.per_label[Label.ENTAILMENT].f1, f1s)
