"""Decisions and their explanations in the terminal."""

from eop_py.cli.terminal import harmless
from eop_py.decision import Decision


def show_decision(decision: Decision) -> None:
    abstained = "\tabstained" if decision.abstained else ""
    print(f"{harmless(decision.id)}\t{decision.label}\t{decision.confidence:.3f}{abstained}")
    if decision.explanation:
        print(harmless(decision.explanation.summary))
        for evidence in decision.explanation.evidence:
            print(" ", evidence.weight, harmless(evidence.description), evidence.source or "")
