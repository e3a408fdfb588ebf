"""docs/ensembles.md: the shipped ensembles, beside their member that needs no transformer."""

from accuracy import figure
from accuracy.scoring import percent, tested

PURE = {"train": "excitement:pure-balanced-train", "test": "excitement:pure-balanced-test"}


@figure(minutes=40)
def ensembles_test():
    yield "Config", "Accuracy (%)", "Calibration error", "The richer AdArte alone"
    member = "adarte_plus_sick", "knowledge.0.phrases=false"  # as the ensembles have it
    on_sick, on_excitement = tested(*member), tested(*member, **PURE)
    for config, alone in [
        ("hybrid_sick.yaml", on_sick),
        ("cascade_sick.yaml", on_sick),
        ("hybrid_excitement.yaml", on_excitement),
    ]:
        metrics = tested(config)
        error = f"{metrics.calibration_error:.3f}"
        yield f"`{config}`", percent(metrics.accuracy), error, percent(alone.accuracy)
