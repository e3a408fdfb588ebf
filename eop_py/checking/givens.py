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
_RESULT = re.compile(
    r"(?i)\b(?:total|altogether|in all|combined|together|difference|comes? to|adds? up|saves?|"
    r"(?:more|less|fewer|cheaper|higher|lower|longer|shorter|earlier|later)"
    r"(?= than (?!\D?\d)|\W*$))\b"
)
_ECHO_SHARE = 0.6
_EVIDENCE_WORDS = 130


class Givens(NamedTuple):
    """What one fact may rely on beside the sources."""

    situation: str = ""
    """What the question says of the asker, if the fact may rely on it."""
    equations: Sequence[str] = ()
    """How the fact's figures follow from others."""
    asked: frozenset[str] = frozenset()
    """The question's terms, which the fact may use though no source has them."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.situation, *self.equations)))


def givens_of(statements: Sequence[str], question: str, index: SegmentIndex) -> list[Givens]:
    """Return the givens of each fact of one answer. Only English has any."""
    if index.language != "en":
        return [Givens()] * len(statements)
    situation = situation_in(question)
    asked, told = frozenset(content_terms(question)), frozenset(content_terms(situation))
    figures = [_figures(statement, question, index) for statement in statements]
    operands = operands_in(question) if any(each.unstated for each in figures) else []
    givens = []
    for statement, own in zip(statements, workings(figures, operands), strict=True):
        claimed = set(content_terms(statement))
        is_personal = _ADDRESSES_ASKER.search(statement) or any(
            term not in index for term in claimed & told
        )
        givens.append(
            Givens(
                situation if is_personal and not _echoes(claimed, told) else "",
                [each.equation for each in own],
                frozenset() if _echoes(claimed, asked) else asked,
            )
        )
    return givens


def _echoes(claimed: set[str], said: frozenset[str]) -> bool:
    """A fact that only repeats the asker's words confirms them, and so needs a source."""
    return len(claimed & said) >= _ECHO_SHARE * len(claimed)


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
        bool(_RESULT.search(statement)),
    )
