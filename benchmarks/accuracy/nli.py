"""docs/nli.md: nli.yaml beside its checkpoint alone."""

from accuracy import figure
from accuracy.scoring import BASE, EVERYDAY, EVERYDAY_HELD_OUT
from eop_py import Recognizer, read_pairs


def _table(sets):
    recognizers = [Recognizer.from_config(config) for config in ("nli.yaml", {"eda": BASE})]
    yield "Data", "Pairs", "`nli.yaml`", "Its checkpoint alone"
    for name, source in sets.items():
        pairs = read_pairs(source)
        yield name, f"{len(pairs):,}", *(f"{r.evaluate(pairs).accuracy:.1%}" for r in recognizers)


@figure(minutes=2)
def nli_test():
    return _table(
        {
            "RTE-3 test": "rte3:test",
            "MED, test half": "med:test",
            "Everyday pairs, held out": EVERYDAY_HELD_OUT,
        }
    )


@figure(minutes=2)
def nli_development():
    return _table(
        {
            "RTE-3 development": "rte3:dev",
            "MED, development half": "med:development",
            "Everyday pairs, development": EVERYDAY,
        }
    )
