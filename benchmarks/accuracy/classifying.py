"""`classify.yaml` on its development sets, and on Banking77."""

from statistics import mean

from accuracy import figure
from accuracy.classifying_sets import single_label_sets, written
from accuracy.scoring import pairs_of, percent
from eop_py import ZeroShotClassifier

# The judge must read at least one class, but with a weight of 0 its answer changes nothing.
SIMILARITY_ALONE = ["classify.single.entailment=0", "classify.shortlist=1"]
UNRELATED = {
    "shop": "news",
    "phone": "emotions",
    "emotions": "news",
    "news": "phone",
    "reuters": "emotions",
}
"""For some sets, another whose texts fit none of its classes."""


def scored(classifier, labelled, keys=(), **options):
    """Evaluate on a set. `keys` says which of "description" and "examples" the classes get."""
    classes = {name: {key: about[key] for key in keys} for name, about in labelled.classes.items()}
    return classifier.evaluate(list(labelled.gold), labelled.gold.values(), classes, **options)


@figure(minutes=5)
def classifying_development():
    ours = ZeroShotClassifier.from_config()
    encoder = ZeroShotClassifier.from_config(overrides=SIMILARITY_ALONE)
    yield (
        *("Set", "Classes", "Texts", "Similarity alone", "Names", "With descriptions"),
        *("With two examples", "With both", "Calibration error"),
    )
    for name, labelled in single_label_sets().items():
        runs = [scored(each, labelled, threshold=0) for each in (encoder, ours)]
        has = next(iter(labelled.classes.values())).keys()
        for keys in ({"description"}, {"examples"}, {"description", "examples"}):
            runs.append(scored(ours, labelled, keys, threshold=0) if keys <= has else None)
        accuracies = (percent(run.accuracy) if run else "" for run in runs)
        sizes = len(labelled.classes), len(labelled.gold)
        yield name, *sizes, *accuracies, f"{runs[1].calibration_error:.2f}"


@figure(minutes=2)
def classifying_no_class():
    ours, sets = ZeroShotClassifier.from_config(), single_label_sets()
    own = [ours.classify(list(each.gold), list(each.classes)) for each in sets.values()]
    unrelated = [
        ours.classify(list(sets[other].gold)[::2], list(sets[name].classes))
        for name, other in UNRELATED.items()
    ]
    yield "Threshold", "Texts of a class that get no label", "Unrelated texts that get no label"
    for threshold in (0.1, 0.2, 0.35, 0.5):
        shares = (
            mean(mean(result.fit < threshold for result in results) for results in runs)
            for runs in (own, unrelated)
        )
        yield str(threshold), *map(percent, shares)


@figure(minutes=1)
def classifying_multi():
    ours = ZeroShotClassifier.from_config()
    yield "Set", "Micro F1, names", "With descriptions and examples", "Calibration error"
    for name in ("hotel", "news", "emotions"):
        names, described = (
            scored(ours, written(name), keys, multi=True)
            for keys in ((), ("description", "examples"))
        )
        f1s = percent(names.micro_f1), percent(described.micro_f1)
        yield name, *f1s, f"{names.calibration_error:.2f}"


def banking77():
    """The texts, their classes, and the 77 classes."""
    pairs = pairs_of("banking77:test")
    gold = [pair.extra["class"] for pair in pairs]
    return [pair.text for pair in pairs], gold, list(dict.fromkeys(gold))


@figure(minutes=3)
def classifying_banking77():
    yield "Method", "Accuracy", "95% interval", "Macro F1", "No label", "Calibration error"
    for method, settings in {"Similarity alone": SIMILARITY_ALONE, "`classify.yaml`": []}.items():
        metrics = ZeroShotClassifier.from_config(overrides=settings).evaluate(*banking77())
        yield (
            method,
            percent(metrics.accuracy),
            " to ".join(map(percent, metrics.interval)),
            percent(metrics.macro_f1),
            percent(1 - metrics.coverage),
            f"{metrics.calibration_error:.2f}",
        )
