"""What holds for the whole of a period holds for each part: "every day" covers "on Sundays"."""

from collections.abc import Collection

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py.toolkit.polarity import Polarity

_LONGEST_PHRASE = 5


def part_of_period(t: Wording, h: Wording) -> Step | None:
    """The one step from T to H, if H says of a part of a period what T says of all of it."""
    if t.negations or h.negations:
        return None
    for wholes, parts in vocabulary.PERIODS:
        whole = _phrase(t, wholes)
        part = _phrase(h, parts) if whole else None
        if whole and part and _rest(t, whole) == _rest(h, part) and _is_plain(t, t.tokens(whole)):
            edit = Edit(t.tokens(whole), h.tokens(part), Change.BROADER, Reason.PERIOD)
            return Step(edit, Polarity.UPWARD, (), ())
    return None


def _phrase(side: Wording, phrases: Collection[str]) -> range | None:
    """The positions of the longest of the phrases in the sentence."""
    for size in range(_LONGEST_PHRASE, 0, -1):
        for start in range(len(side.words) - size + 1):
            if " ".join(side.words[start : start + size]) in phrases:
                return range(start, start + size)
    return None


def _rest(side: Wording, positions: range) -> list[str]:
    return side.words[: positions.start] + side.words[positions.stop :]


def _is_plain(side: Wording, span: range) -> bool:
    """Whether the phrase is in the only clause, with no other operator and no number.

    "Runs 5 km every day" fails, since the number might be a total.
    """
    tokens = side.analysis.tokens
    if any(tokens[index].tag == "JJ" and tokens[index].head > index for index in span):
        return False  # It describes a noun: "a daily paper".
    others = [token for index, token in enumerate(tokens) if index not in span]
    return (
        all(token.pos != "NUM" and (token.pos != "VERB" or token.head < 0) for token in others)
        # A generic subject, as in "trains run daily", is its own operator, and does no harm.
        and all(s.operator.start in span or s.operator.start in s.tokens for s in side.scopes)
    )
