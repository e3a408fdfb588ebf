"""docs/baselines.md: edit distance and overlap on RTE-3."""

from accuracy import figure
from accuracy.scoring import cross_validated, percent, tested
from eop_py import load_config

CONFIGS = ("edit_distance_rte3.yaml", "overlap_rte3.yaml")
GERMAN = ["knowledge=[]", "language=de", "pipeline=spacy"]
GERMAN += ["data.train=rte3_de:dev", "data.test=rte3_de:test"]


def _row(name, settings, configs=CONFIGS):
    flags = " ".join(f"--set {setting}" for setting in settings)
    scores = [percent(tested(c, *settings).accuracy) if c in configs else "" for c in CONFIGS]
    return name, flags and f"`{flags}`", *scores


@figure(minutes=1)
def baselines_test():
    yield "Setting", "Flags", "`edit_distance`", "`overlap`"
    yield _row("WordNet and CatVar", [])
    yield _row("No knowledge", ["knowledge=[]"])
    yield _row(
        "No moves, and no weight for names", ["eda.move=1", "eda.name_weight=1"], CONFIGS[:1]
    )
    yield _row("German, no knowledge", GERMAN)
    yield "The Java EOP's own figure, in English", "", "64.4", "67.0"


@figure(minutes=1)
def baselines_development():
    distance, overlap = CONFIGS
    measures = [*load_config(overlap).eda.options.measures, "qualifiers", "quantities"]
    yield "Config", "Accuracy", "Deviation between folds"
    for name, config, settings in [
        (f"`{distance}`", distance, []),
        (f"`{overlap}`", overlap, []),
        (
            "The same, with the measures `qualifiers` and `quantities`",
            overlap,
            [f"eda.measures=[{','.join(measures)}]"],
        ),
    ]:
        (result,) = cross_validated(config, [settings], folds=5, repeats=3)
        yield name, percent(result.accuracy), percent(result.deviation)
