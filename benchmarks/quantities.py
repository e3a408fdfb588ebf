"""How often the quantities EDA is right on order in time, durations and units.

Usage: python benchmarks/quantities.py [DATA ...]
It scores generated pairs, with the bare checkpoint beside it. The rules were developed on the
first set of wordings. For each data set or file given, such as rte3:dev, it also counts the
answers that are right, and those that the bare checkpoint would have got right.
"""

import sys
from collections.abc import Sequence

import eop_py
from eop_py import Decision, Pair
from measuring import print_table
from quantities_pairs import DEVELOPMENT, HELD_OUT, generate

CHECKPOINT = {"type": "transformer", "checkpoint": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"}
PAIRS_PER_WORDING = 10


def right(pairs: Sequence[Pair], decisions: Sequence[Decision]) -> list[bool]:
    """Whether each decision is right about entailment or not."""
    return [p.label.two_way is d.label.two_way for p, d in zip(pairs, decisions, strict=True)]


def share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.1%}"


def counts(name: str, pairs: list[Pair], decisions: list[Decision], bare: list[Decision]) -> list:
    """Two rows: the answers that needed no judge, and those that did."""
    unaided = eop_py.Recognizer.from_config({"eda": "quantities"}).predict(pairs)
    outcomes = list(zip(unaided, right(pairs, decisions), right(pairs, bare), strict=True))
    rows = []
    for wording, judged in (("the same", False), ("other", True)):
        chosen = [(ours, theirs) for alone, ours, theirs in outcomes if alone.abstained == judged]
        rows.append([name, wording, len(chosen), *(sum(c[i] for c in chosen) for i in (0, 1))])
    return rows


def main(*sources: str) -> None:
    checkpoint = eop_py.Recognizer.from_config({"eda": CHECKPOINT})
    quantities = eop_py.Recognizer.from_config({"eda": {"type": "quantities", "judge": CHECKPOINT}})
    generated = {
        "development": generate(DEVELOPMENT, PAIRS_PER_WORDING),
        "held out": generate(HELD_OUT, PAIRS_PER_WORDING),
    }
    accuracies, answers = [], []
    for name, pairs in (generated | {name: eop_py.read_pairs(name) for name in sources}).items():
        pairs = [pair for pair in pairs if pair.text != pair.hypothesis]  # No EDA is asked these.
        decisions = quantities.predict(pairs)
        answered = [at for at, decision in enumerate(decisions) if not decision.abstained]
        read = range(len(pairs)) if name in generated else answered
        bare = dict(zip(read, checkpoint.predict([pairs[at] for at in read]), strict=True))
        answers += counts(
            name, *([each[at] for at in answered] for each in (pairs, decisions, bare))
        )
        if name in generated:
            together = [bare[at] if d.abstained else d for at, d in enumerate(decisions)]
            scores = right(pairs, together), right(pairs, list(bare.values()))
            for kind in ("Order", "Duration", "Units", "All"):
                chosen = [at for at, p in enumerate(pairs) if kind in (p.extra["kind"], "All")]
                shares = (share([score[at] for at in chosen]) for score in scores)
                accuracies.append([name, kind, len(chosen), *shares])
    print_table(
        ["Wordings", "Kind", "Pairs", "Quantities, then checkpoint", "Checkpoint"], accuracies
    )
    print()
    print_table(["Data", "Words", "Answered", "Right", "Checkpoint right"], answers)


if __name__ == "__main__":
    main(*sys.argv[1:])
