"""docs/checking.md: the checker on public sets, and on answers that it was not made with."""

import checking_head
from accuracy import figure
from accuracy.scoring import BENCHMARKS
from eop_py import Checker, Verdict, stream_cases

FLAGGED = (Verdict.CONTRADICTED, Verdict.UNSUPPORTED)


@figure(minutes=60)
def checking_sets():
    return checking_head.table()


@figure(minutes=2)
def checking_held_out():
    cases = list(stream_cases(BENCHMARKS / "checking_held_out.jsonl"))
    yield "Checker", f"Right, of {len(cases)}", "True answers flagged", "Faults missed"
    for name, checker in {
        "`check.yaml`": Checker.from_config("check.yaml"),
        "Base with no head": Checker.from_config("check_base.yaml", {"check.head": None}),
    }.items():
        false_alarms = misses = 0
        for case, result in checker.stream(cases):
            flagged = [claim for claim in result.claims if claim.verdict in FLAGGED]
            if case.supported:
                false_alarms += bool(flagged)
            else:
                misses += not any(case.is_at_fault(claim.start, claim.end) for claim in flagged)
        yield name, len(cases) - false_alarms - misses, false_alarms, misses
