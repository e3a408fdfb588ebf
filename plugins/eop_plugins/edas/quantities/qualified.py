"""Finds a dropped qualifier in a pair whose quantities are worded differently.

"For members it takes 24 hours" and "it takes one day" share too few words for the usual search.
"""

from dataclasses import replace
from itertools import cycle

from eop_plugins.edas.quantities.judging import Finding
from eop_plugins.edas.quantities.passage import Passage
from eop_py import AnalysedPair, Label
from eop_py.toolkit.qualifiers import dropped_qualifiers


def with_dropped_qualifier(
    t: Passage, h: Passage, findings: tuple[Finding, ...]
) -> tuple[Finding, ...]:
    """The findings, with the first made neutral if T gives its quantity only under a qualifier."""
    if any(each.label is not Label.ENTAILMENT or each.fact.arithmetic for each in findings):
        return findings
    tokens = list(h.tokens)
    for finding in findings:
        # H keeps its tree and its offsets, and takes T's words for the quantity.
        known = [t.tokens[at] for at in reversed(t.span(finding.fact.quantity))]
        for at, token in zip(reversed(h.span(finding.claimed)), cycle(known), strict=False):
            tokens[at] = tokens[at]._replace(word=token.word, lemma=token.lemma)
    pair = AnalysedPair(t.text, h.text, t.analysis, replace(h.analysis, tokens=tuple(tokens)))
    compared = [finding.fact.quantity for finding in findings]
    for qualifier in dropped_qualifiers(pair):
        if not any(q.start < qualifier.end and qualifier.start < q.end for q in compared):
            words = t.text[qualifier.start : qualifier.end]
            reason = f"{findings[0].reason}, but the hypothesis drops “{words}”"
            return (findings[0]._replace(label=Label.NEUTRAL, reason=reason), *findings[1:])
    return findings
