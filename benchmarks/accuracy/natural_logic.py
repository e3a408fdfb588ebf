"""docs/natural-logic.md: how often natural logic answers, and how often it is right."""

from statistics import fmean

import natural_logic_precision
from accuracy import figure
from accuracy.scoring import BASE, right_two_way
from eop_py import Recognizer, read_pairs


@figure(minutes=5)
def natural_logic_proofs():
    return natural_logic_precision.table()


@figure(minutes=2)
def natural_logic_med():
    logic, checkpoint = (Recognizer.from_config(c) for c in ("natural_logic.yaml", {"eda": BASE}))
    yield "MED", "Answered", "Right, of those", "The checkpoint, on those"
    for half in ("development", "test"):
        pairs = read_pairs(f"med:{half}")
        decided = zip(pairs, logic.predict(pairs), strict=True)
        answered, ours = zip(*((p, d) for p, d in decided if not d.abstained), strict=True)
        right = (fmean(right_two_way(answered, d)) for d in (ours, checkpoint.predict(answered)))
        shares = (len(answered) / len(pairs), *right)
        yield f"{half.title()} half", *(f"{share:.1%}" for share in shares)
