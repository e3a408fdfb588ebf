"""How a pair's quantities compare, as features for a classifier."""

from eop_py.toolkit.quantities.comparison import Verdict, compare
from eop_py.toolkit.quantities.finding import find_quantities
from eop_py.toolkit.quantities.quantity import TIMES
from eop_py.toolkit.quantities.support import is_stated, stated_in


def quantity_features(text: str, hypothesis: str) -> dict[str, float]:
    """Return named features of an English pair. The names are always the same.

    For `amount` and for `time`, each is 1 if the hypothesis has such a quantity, and otherwise 0:

    - `stated`: the text implies it, as `unstated_quantities` sees it;
    - `excluded`: it is not stated, and every comparable quantity of the text excludes it;
    - `open`: it is not stated, and some comparable quantity of the text allows it;
    - `missing`: the text has nothing to compare it with.

    >>> quantity_features("It took 2 hours.", "It took 90 minutes.")["amount excluded"]
    1.0
    """
    outcomes = ("stated", "excluded", "open", "missing")
    features = {f"{kind} {outcome}": 0.0 for kind in ("amount", "time") for outcome in outcomes}
    claims = find_quantities(hypothesis)
    known = find_quantities(text) if claims else []
    for claimed in claims:
        if is_stated(claimed, stated_in(text)):
            outcome = "stated"
        elif verdicts := {compare(each, claimed).verdict for each in known} - {Verdict.UNRELATED}:
            outcome = "excluded" if verdicts == {Verdict.EXCLUDES} else "open"
        else:
            outcome = "missing"
        features[f"{'time' if claimed.dimension in TIMES else 'amount'} {outcome}"] = 1.0
    return features
