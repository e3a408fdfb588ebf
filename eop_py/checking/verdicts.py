"""From the scores of facts to an answer's verdicts and citations."""

from collections.abc import Iterator, Mapping, Sequence

from eop_py.checking.cases import Case
from eop_py.checking.facts import OTHER_LANGUAGES, Fact, ReadClaim
from eop_py.checking.features import unstated_words
from eop_py.checking.judging import Judgement
from eop_py.checking.links import unknown_links
from eop_py.checking.results import CheckedClaim, CheckResult, Citation, Verdict
from eop_py.checking.score_caps import unknown_link_cap
from eop_py.toolkit.documents import content_terms
from eop_py.toolkit.languages import is_foreign

_CONTRADICTED = 0.5
_MIN_OVERLAP_TO_CONTRADICT = 0.4
"""A fact counts as contradicted only if one segment has this share of its words.

Without this test, checkpoints also call unrelated sentences contradictions.
"""
_MIN_OVERLAP_TO_CITE = 0.2
"""A segment is cited for an unsupported fact only if it has this share of the fact's words."""
_MAX_CITATIONS = 5


def result_of(
    case: Case, claims: Sequence[ReadClaim], judgements: Mapping[Fact, Judgement], threshold: float
) -> CheckResult:
    checked = tuple(_checked(case, claim, judgements, threshold) for claim in claims)
    score = min((claim.score for claim in checked if claim.score is not None), default=None)
    return CheckResult(str(case.id), None if score is None else score >= threshold, score, checked)


def _checked(
    case: Case, claim: ReadClaim, judgements: Mapping[Fact, Judgement], threshold: float
) -> CheckedClaim:
    text = case.answer[claim.start : claim.end]
    if not claim.facts:
        return CheckedClaim(text, claim.start, claim.end, Verdict.NOT_A_CLAIM)
    facts = sorted(claim.facts, key=lambda fact: judgements[fact].score)
    failed = [fact for fact in facts if judgements[fact].score < threshold]
    contradicted = [fact for fact in failed if _is_contradicted(judgements[fact])]
    if failed:
        verdict = Verdict.CONTRADICTED if contradicted else Verdict.UNSUPPORTED
        cited = [
            fact
            for fact in contradicted or failed
            if _overlap(judgements[fact]) >= _MIN_OVERLAP_TO_CITE
        ]
    else:
        verdict, cited = Verdict.SUPPORTED, claim.facts
    score = judgements[facts[0]].score
    reason = _reason(failed[0], judgements[failed[0]]) if failed else None
    if not failed and (links := unknown_links(text, case)):
        verdict, score = Verdict.UNSUPPORTED, unknown_link_cap(threshold)
        reason = f"No source has this link: {'; '.join(links)}"
    return CheckedClaim(
        text,
        claim.start,
        claim.end,
        verdict,
        score,
        _citations(case, cited, judgements),
        tuple(fact.statement for fact in facts),
        reason,
    )


def _overlap(judgement: Judgement) -> float:
    return judgement.looks[0].features["in best segment"] if judgement.looks else 0


def _is_contradicted(judgement: Judgement) -> bool:
    refuted = any(look.contradiction > _CONTRADICTED for look in judgement.looks)
    return refuted and _overlap(judgement) >= _MIN_OVERLAP_TO_CONTRADICT


def _reason(fact: Fact, judgement: Judgement) -> str | None:
    if judgement.dropped:
        return f"The sources qualify this: {'; '.join(judgement.dropped)}"
    if not judgement.looks:
        return "The sources are empty."
    if fact.index.language == "en" and is_foreign(judgement.fullest.evidence.reading):
        return f"The sources are not in English. {OTHER_LANGUAGES}"
    words = unstated_words(fact, judgement.fullest.evidence)
    return f"Not in the evidence: {'; '.join(words)}" if words else None


def _cited(fact: Fact, judgement: Judgement) -> Iterator[int]:
    """Yield the first look's best segments, or those of the most contradicting look.

    After the first, a segment is cited only if it adds a word of the fact.
    """
    refuting = max(judgement.looks, key=lambda look: look.contradiction)
    is_refuted = refuting.contradiction > _CONTRADICTED and judgement.score < _CONTRADICTED
    evidence = (refuting if is_refuted else judgement.looks[0]).evidence
    index = fact.index
    lacking = set(index.claim_terms(fact.statement))
    for rank, at in enumerate(evidence.cited or evidence.chosen[:1]):
        added = lacking.intersection(content_terms(index.segments[at].statement, index.language))
        if added or not rank:
            yield at
        lacking -= added


def _citations(
    case: Case, facts: Sequence[Fact], judgements: Mapping[Fact, Judgement]
) -> tuple[Citation, ...]:
    """Each fact's best segment comes before any fact's second best."""
    ranked = sorted(
        (rank, order, at)
        for order, fact in enumerate(facts)
        for rank, at in enumerate(_cited(fact, judgements[fact]))
    )
    citations = []
    for at in list(dict.fromkeys(at for _, _, at in ranked))[:_MAX_CITATIONS]:
        index = facts[0].index
        source, segment = case.sources[index.document_of[at]], index.segments[at]
        start, end = segment.start, segment.end
        line = 1 + (source.text.count("\n", 0, start) or source.text.count("\r", 0, start))
        citations.append(
            Citation(source.position, start, end, source.text[start:end], line, source.name)
        )
    return tuple(citations)
