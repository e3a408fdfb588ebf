"""docs/checking.md: the checker on public sets, and on answers that it was not made with."""

import checking_head
from accuracy import figure
from accuracy.scoring import BENCHMARKS
from eop_py import Checker, Verdict, stream_cases

FLAGGED = (Verdict.CONTRADICTED, Verdict.UNSUPPORTED)
HELD_OUT = {
    "short answers": "checking_held_out.jsonl",
    "in assistants' style": "checking_held_out_assistants.jsonl",
}


@figure(minutes=70)
def checking_sets():
    return checking_head.table()


@figure(minutes=3)
def checking_held_out():
    checkers = {
        "`check.yaml`": Checker.from_config("check.yaml"),
        "Base with no head": Checker.from_config("check_base.yaml", {"check.head": None}),
    }
    yield "Answers", "Checker", "Right", "True answers flagged", "Faults missed"
    for title, file in HELD_OUT.items():
        cases = list(stream_cases(BENCHMARKS / file))
        for name, checker in checkers.items():
            false_alarms, misses = _errors(checker, cases)
            right = len(cases) - false_alarms - misses
            yield f"{len(cases)} {title}", name, right, false_alarms, misses


def _errors(checker, cases):
    false_alarms = misses = 0
    for case, result in checker.stream(cases):
        flagged = [claim for claim in result.claims if claim.verdict in FLAGGED]
        if case.supported:
            false_alarms += bool(flagged)
        else:
            misses += not any(case.is_at_fault(claim.start, claim.end) for claim in flagged)
    return false_alarms, misses
