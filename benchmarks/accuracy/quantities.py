"""docs/quantities.md: the quantities EDA on generated pairs and on natural text."""

from functools import cache
from statistics import fmean

from accuracy import figure
from accuracy.scoring import BASE, pairs_of, right_two_way
from eop_py import Decision, Pair, Recognizer
from quantities_pairs import DEVELOPMENT, HELD_OUT, generate

PAIRS_PER_WORDING = 10
EDAS = {
    "checkpoint": BASE,
    "judged": {"type": "quantities", "judge": BASE},
    "unaided": "quantities",
}


@cache
def _recognizer(name: str) -> Recognizer:
    return Recognizer.from_config({"eda": EDAS[name]})


def _distinct(pairs: list[Pair]) -> list[Pair]:
    """Leave out pairs whose two sides are equal, since those never reach an EDA."""
    return [pair for pair in pairs if pair.text != pair.hypothesis]


def _generated(wordings) -> list[Pair]:
    return _distinct(generate(wordings, PAIRS_PER_WORDING))


def _decide(name: str, pairs: list[Pair]) -> list[Decision]:
    return _recognizer(name).predict(pairs)


@figure(minutes=1)
def quantities_generated():
    yield "Wordings", "Kind", "Pairs", "`quantities`, then the checkpoint", "The checkpoint alone"
    for name, wordings, kinds in [
        ("Development", DEVELOPMENT, ["All"]),
        ("Held out", HELD_OUT, ["Order", "Duration", "Units", "All"]),
    ]:
        pairs = _generated(wordings)
        bare = _decide("checkpoint", pairs)
        both = zip(_decide("judged", pairs), bare, strict=True)
        together = [theirs if ours.abstained else ours for ours, theirs in both]
        outcomes = [right_two_way(pairs, decisions) for decisions in (together, bare)]
        for kind in kinds:
            chosen = [at for at, pair in enumerate(pairs) if kind in (pair.extra["kind"], "All")]
            shares = (fmean(right[at] for at in chosen) for right in outcomes)
            yield name, kind, len(chosen), *(f"{share:.1%}" for share in shares)


@figure(minutes=1)
def quantities_answers():
    yield "Data", "Words", "Answered", "Right", "The checkpoint, on those"
    for name, pairs in {
        "Generated": _generated(DEVELOPMENT) + _generated(HELD_OUT),
        "RTE-2 and RTE-3 development sets": pairs_of("rte2:dev", "rte3:dev"),
        "SICK train": pairs_of("sick:train"),
    }.items():
        title, pairs = f"{name}, {len(pairs):,} pairs", _distinct(pairs)
        decided = list(zip(pairs, _decide("judged", pairs), _decide("unaided", pairs), strict=True))
        for words, needs_judge in (("The same", False), ("Other", True)):
            answers = [
                (pair, ours)
                for pair, ours, unaided in decided
                if not ours.abstained and unaided.abstained == needs_judge
            ]
            answered, ours = [pair for pair, _ in answers], [ours for _, ours in answers]
            bare = _decide("checkpoint", answered)
            right = (sum(right_two_way(answered, each)) for each in (ours, bare))
            yield title, words, len(answered), *right
