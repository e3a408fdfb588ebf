"""Scores a checker's results against gold labels."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from eop_py.checking.cases import Case
from eop_py.checking.results import CheckResult, Verdict
from eop_py.core.decision import Decision
from eop_py.core.explanation import Evidence, Explanation
from eop_py.core.labels import Label
from eop_py.core.metrics import Metrics, score
from eop_py.core.pairs import MAX_TEXT_LENGTH, Pair, has_words
from eop_py.system.errors import EopError


@dataclass(frozen=True)
class CheckMetrics:
    """How well a checker did. "entailment" means supported, and "non_entailment" flagged."""

    answers: Metrics
    """An answer with no claim counts as supported, since nothing in it is flagged."""
    claims: Metrics | None
    """The metrics of single claims, where faults are marked. None if no answer has any."""

    @classmethod
    def of(cls, checked: Iterable[tuple[Case, CheckResult]]) -> Self:
        """Return the metrics of the labelled cases. Raises `EopError` if there are none."""
        answers, claims = [], []
        has_faults = False
        for case, result in checked:
            if case.supported is None:
                continue
            answers.append(_scored(case.supported, result.supported is not False, result.score))
            has_faults |= bool(case.faults)
            for claim in result.claims if case.faults or case.supported else ():
                passed = claim.verdict in (Verdict.SUPPORTED, Verdict.NOT_A_CLAIM)
                claims.append(
                    _scored(not case.is_at_fault(claim.start, claim.end), passed, claim.score)
                )
        if not answers:
            raise EopError("No case says whether it is supported. Add a 'supported' column.")
        return cls(score(answers), score(claims) if has_faults else None)

    def to_dict(self) -> dict[str, Any]:
        """Return the answers' metrics and `claims` as plain data, as `--json` prints them."""
        claims = self.claims and asdict(self.claims) | {
            "balanced_accuracy": balanced_accuracy(self.claims)
        }
        return asdict(self.answers) | {
            "balanced_accuracy": balanced_accuracy(self.answers),
            "claims": claims,
        }


def balanced_accuracy(metrics: Metrics) -> float:
    recalls = [scored.recall for scored in metrics.per_label.values() if scored.support]
    return sum(recalls) / len(recalls)


def as_pair(case: Case) -> Pair:
    """Convert a case to a pair, for a run's files and report."""
    text = "\n\n".join(source.text for source in case.sources)[:MAX_TEXT_LENGTH]
    text, answer = (side if has_words(side) else "(empty)" for side in (text, case.answer))
    label = None if case.supported is None else _label(case.supported)
    return Pair(text, answer, label, case.id)


def as_decision(result: CheckResult) -> Decision:
    evidence: Sequence[Evidence] = [
        Evidence(f"{claim.verdict}: {claim.text}", kind="claim", source=claim.reason)
        for claim in result.claims
    ]
    why = Explanation("An answer is supported if each of its claims is.", tuple(evidence))
    decision = _decision(result.supported is not False, result.score)
    return Decision(result.id, decision.label, decision.probabilities, explanation=why)


_GOLD = {
    True: Pair("source", "answer", Label.ENTAILMENT),
    False: Pair("source", "answer", Label.NON_ENTAILMENT),
}


def _scored(supported: bool, passed: bool, probability: float | None) -> tuple[Pair, Decision]:
    return _GOLD[supported], _decision(passed, probability)


def _decision(passed: bool, probability: float | None) -> Decision:
    probability = 1.0 if probability is None else probability
    return Decision(
        "", _label(passed), {Label.ENTAILMENT: probability, Label.NON_ENTAILMENT: 1 - probability}
    )


def _label(supported: bool) -> Label:
    return Label.ENTAILMENT if supported else Label.NON_ENTAILMENT
