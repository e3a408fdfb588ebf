"""The experiments on SICK, as whole processes with a warm analysis cache.

python benchmarks/experiments_speed.py

`cv` and `curve` are compared with a floor: a script that computes the features once, and then only
trains and predicts on the same splits. `cv` is also compared with scikit-learn's `cross_val_score`.
"""

import sys
import tempfile

from measuring import EOP, print_table, process_cost

CONFIG = "adarte_sick.yaml"
FOLDS = 5
SIZES = (312, 625, 1250, 2500, 5000)


def floor(experiment: str) -> None:
    import numpy as np

    import eop_py
    from eop_py.experiments.splits import folds, stratified_order

    pairs = eop_py.read_pairs("sick:train") + eop_py.read_pairs("sick:trial")
    if experiment == "cv":
        splits = list(map(tuple, folds(pairs, FOLDS, 1, 0)))
    else:
        order = stratified_order(pairs, np.random.default_rng(0))
        test = eop_py.read_pairs("sick:test")
        splits = [(np.sort(order[:size]), len(pairs) + np.arange(len(test))) for size in SIZES]
        pairs += test
    recognizer = eop_py.Recognizer.from_config(CONFIG)
    analysed, eda = recognizer.analyse(pairs), recognizer.eda
    eda.precompute(analysed)
    for train, tested in splits:
        eda.fit_labelled([analysed[row] for row in train], [pairs[row].label for row in train])
        eda.predict([analysed[row] for row in tested])


def peer() -> None:
    from sklearn.model_selection import cross_val_score

    import eop_py

    pairs = eop_py.read_pairs("sick:train") + eop_py.read_pairs("sick:trial")
    labels = [str(pair.label) for pair in pairs]
    cross_val_score(eop_py.EntailmentClassifier(CONFIG), pairs, labels, cv=FOLDS)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:

        def eop(command: str, *flags: object) -> list[object]:
            return [EOP, command, "--config", CONFIG, *flags]

        run = eop("run", "--output", folder)
        curve = eop(
            "curve", "--sizes", ",".join(map(str, SIZES)), "--repeats", 1, "--output", folder
        )
        process_cost(run)  # warms the cache
        ablation, cv = process_cost(eop("ablate")), process_cost(eop("cv", "--folds", FOLDS))
        script = [sys.executable, __file__]
        cases = [
            ("eop ablate", ablation, "one `eop run` (target: under 3)", run),
            ("eop cv", cv, "its floor", [*script, "cv"]),
            ("eop cv", cv, "`cross_val_score`", [*script, "peer"]),
            ("eop curve", process_cost(curve), "its floor", [*script, "curve"]),
        ]
        rows = []
        for name, cost, against, command in cases:
            other = process_cost(command).seconds
            ratio = cost.seconds / other
            rows.append((f"`{name}`", cost.seconds, against, other, ratio, round(cost.megabytes)))
    print_table(("Command", "Seconds", "Against", "Seconds", "Ratio", "Peak MB"), rows)


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main()
        case ["peer"]:
            peer()
        case [experiment]:
            floor(experiment)
