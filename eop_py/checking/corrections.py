"""Applies a speaker's corrections, since judges accept a figure that has been taken back."""

import re

from eop_py.toolkit.documents import SegmentIndex, Selection
from eop_py.toolkit.quantities import find_quantities

_TAKES_BACK = re.compile(
    r"(?i)\b(?:i (?:misread|misspoke|meant)|correction|my (?:mistake|bad)|scratch that|"
    r"make that|no,? wait|wait,? no|(?:i was|that['\u2019]s|that was) wrong)\b"
)


def with_corrections(selection: Selection, index: SegmentIndex) -> Selection:
    """Read "It costs $15. Sorry, I meant $20." as "It costs $20. Sorry, I meant $20."

    This is done only if each of the two sentences has just one figure of that kind.
    """
    reading = selection.reading
    for at in selection.chosen:
        if not index.in_same_document(at + 1, at):
            continue
        said, following = index.segments[at : at + 2]
        if said.speaker != following.speaker or not _TAKES_BACK.search(following.text):
            continue
        old, new = find_quantities(said.text), find_quantities(following.text)
        for wrong in old:
            rivals = [each for each in (*old, *new) if each.dimension == wrong.dimension]
            right = [each for each in rivals if each.interval != wrong.interval]
            if len(right) == 1 and right[0] in new:
                corrected = said.text[: wrong.start] + right[0].text + said.text[wrong.end :]
                reading = reading.replace(said.text, corrected, 1)
    return selection._replace(reading=reading)
