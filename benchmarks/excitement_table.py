"""AdArte on EXCITEMENT's four splits, beside Table 11 of Zanoli and Colombo (2016).

python benchmarks/excitement_table.py
"""

from eop_py import Label, Recognizer, read_pairs, score
from measuring import print_table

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


def beside(ours: float, paper: float) -> str:
    return f"{100 * ours:.1f} ({paper})"


def main() -> None:
    accuracies: dict[str, list[str]] = {name: [] for name in [*SYSTEMS, "Baseline"]}
    f1s: dict[str, list[str]] = {name: [] for name in SYSTEMS}
    for column, split in enumerate(SPLITS):
        train, test = (read_pairs(f"excitement:{split}-{half}") for half in ("train", "test"))
        # One analysis for all the systems, so that they share their features too.
        analyse = Recognizer.from_config(CONFIG).analyse
        seen, unseen = analyse(train), analyse(test)
        for name, (settings, paper) in SYSTEMS.items():
            recognizer = Recognizer.from_config(CONFIG, settings).fit(train, analysed=seen)
            metrics = score(zip(test, recognizer.predict(test, analysed=unseen), strict=True))
            accuracies[name].append(beside(metrics.accuracy, paper[column][0]))
            f1s[name].append(beside(metrics.per_label[Label.ENTAILMENT].f1, paper[column][1]))
        accuracies["Baseline"].append(beside(metrics.majority_baseline, PAPER_BASELINES[column]))
    for title, rows in (("Accuracy", accuracies), ("F1 of entailment", f1s)):
        print_table((title, *SPLITS), [(name, *cells) for name, cells in rows.items()])
        print()


if __name__ == "__main__":
    main()
