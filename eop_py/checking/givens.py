"""What a judge reads beside a fact's evidence: the asker's situation, and any arithmetic."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from eop_py.checking.arithmetic import Figures, calculable, operands_in, workings
from eop_py.checking.situation import situation_in
from eop_py.toolkit.documents import SegmentIndex, content_terms
from eop_py.toolkit.quantities import find_quantities, unstated_quantities

_ADDRESSES_ASKER = re.compile(r"(?i)\byou(?:rs?)?\b")
_PER_YEAR = re.compile(r"[\u00d7x*] (?:12|52)\b")
"""No source need say how many months or weeks a year has."""
_EVIDENCE_WORDS = 130


class Givens(NamedTuple):
    situation: str = ""
    """What the question says of the asker, if the fact may rely on it."""
    equations: Sequence[str] = ()
    """How the fact's figures follow from others."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.situation, *self.equations)))


def givens_of(statements: Sequence[str], question: str, index: SegmentIndex) -> list[Givens]:
    """Return the givens of each fact of one answer. Only English has any."""
    if index.language != "en":
        return [Givens()] * len(statements)
    situation = situation_in(question)
    only_asked = {term for term in content_terms(situation) if term not in index}
    figures = [_figures(statement, question, index) for statement in statements]
    return [
        Givens(
            situation
            if _ADDRESSES_ASKER.search(statement)
            or only_asked.intersection(content_terms(statement))
            else "",
            [each.equation for each in own],
        )
        for statement, own in zip(statements, workings(figures, operands_in(question)), strict=True)
    ]


def _figures(statement: str, question: str, index: SegmentIndex) -> Figures:
    if not (claimed := calculable(find_quantities(statement))):
        return Figures((), (), ())
    evidence = index.select(statement, _EVIDENCE_WORDS)
    unstated = unstated_quantities(f"{evidence.reading}\n{question}", statement)
    unstated = [each for each in unstated if not _PER_YEAR.match(statement, max(0, each.start - 2))]
    best = " ".join(index.segments[at].statement for at in evidence.cited[:2])
    return Figures(
        [each for each in claimed if each not in unstated],
        [each for each in claimed if each in unstated],
        operands_in(best) if unstated else (),
    )
