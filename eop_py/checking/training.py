"""Trains a head from labelled answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from eop_py.checking.cases import Case
from eop_py.checking.facts import Fact, ReadClaim
from eop_py.checking.head import Head, Weights
from eop_py.checking.judging import Judges
from eop_py.system.errors import EopError
from eop_py.toolkit.arrays import Floats, offsets

_L2_PENALTY = 3.0
"""The strength of the L2 penalty that keeps the weights near their starting values."""
_SOFTMIN_SHARPNESS = 3.0
"""The loss uses a soft minimum over facts, to have a gradient.

Higher is closer to a true minimum.
"""


class Example(NamedTuple):
    """A training example. If `supported` is false, at least one of its facts is unsupported."""

    facts: Sequence[Fact]
    supported: bool


def examples_of(case: Case, claims: Sequence[ReadClaim], *, by_claim: bool) -> Iterator[Example]:
    """Yield an example per claim if `by_claim` and the faults are known, or else one per answer."""
    groups = [([fact for claim in claims for fact in claim.facts], bool(case.supported))]
    if by_claim and (case.faults or case.supported):
        groups = [(claim.facts, not case.is_at_fault(claim.start, claim.end)) for claim in claims]
    for facts, supported in groups:
        if facts and facts[0].index.segments:
            yield Example(facts, supported)


def balanced(examples: Sequence[Example]) -> Floats:
    """Return example weights with a mean of 1 that give both labels the same total."""
    labels = np.array([example.supported for example in examples], int)
    counts = np.bincount(labels, minlength=2)
    if not counts.all():
        raise EopError(
            "Training needs both supported and unsupported answers, and the data has "
            f"{counts[1]:,} and {counts[0]:,}. Add a 'supported' column, or more answers."
        )
    return np.asarray(len(labels) / 2 / counts[labels])


def train_head(judges: Judges, examples: Sequence[Example], weights: Floats, start: Head) -> Head:
    """Train the looks in order, each on the facts that the earlier looks leave uncertain."""
    facts = [fact for example in examples for fact in example.facts]
    log_odds = np.zeros(len(facts))
    waiting = np.arange(len(facts))
    looks = list(start.looks[: len(judges.recognizers)])
    for number, earlier in enumerate(looks):
        if not len(waiting):
            break
        unsure = [facts[at] for at in waiting]
        judges.look(unsure, number)
        names = list(dict.fromkeys([*earlier, *unsure[0].looks[number].features]))
        rows = np.array([[fact.looks[number].features.get(n, 0) for n in names] for fact in unsure])
        origin = np.array([earlier.get(name, 0) for name in names])
        fitted = _fit(examples, weights, log_odds, waiting, rows, origin)
        looks[number] = _named(names, fitted)
        log_odds[waiting] = rows @ fitted
        waiting = waiting[judges.needs_next_look(expit(log_odds[waiting]), number)]
    return Head(looks)


def _fit(
    examples: Sequence[Example],
    weights: Floats,
    settled: Floats,
    waiting: NDArray[np.intp],
    rows: Floats,
    origin: Floats,
) -> Floats:
    """Fit a logistic regression in which an example's score is that of its weakest fact."""
    from scipy.optimize import minimize

    sizes = [len(example.facts) for example in examples]
    starts, owners = offsets(sizes)[:-1], np.repeat(np.arange(len(sizes)), sizes)
    truth = np.array([example.supported for example in examples])

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        log_odds = settled.copy()
        log_odds[waiting] = rows @ coefficients
        powers = np.exp(-_SOFTMIN_SHARPNESS * log_odds.clip(-50, 50))
        totals = np.add.reduceat(powers, starts)
        weakest = -np.log(totals) / _SOFTMIN_SHARPNESS
        error = weights @ np.logaddexp(0, np.where(truth, -weakest, weakest))
        slopes = (weights * (expit(weakest) - truth) / totals)[owners] * powers
        shift = coefficients - origin
        gradient = rows.T @ slopes[waiting] + 2 * _L2_PENALTY * shift
        return float(error + _L2_PENALTY * shift @ shift), gradient

    return np.asarray(minimize(loss, origin, jac=True, method="L-BFGS-B").x)


def _named(names: Sequence[str], values: Floats) -> Weights:
    return dict(zip(names, values.round(4).tolist(), strict=True))
