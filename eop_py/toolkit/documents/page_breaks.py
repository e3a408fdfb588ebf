"""Removes the page numbers and running headers that PDF extractors leave in a text."""

import re
from collections import Counter

from eop_py.toolkit.documents.lines import LIST_MARKER, Line, ends_sentence, runs_on

_PAGE_NUMBER = re.compile(
    r"(?:Page|PAGE|page) \d{1,4}(?: ?(?:of|OF|/) ?\d{1,4})?|[-\u2013] ?\d{1,3} ?[-\u2013]"
    r"|(?:-{2,9}|\[) ?(?:Page|PAGE) \d{1,4} ?(?:-{2,9}|\])"
)
_IN_MARGIN = re.compile(
    r"(?:  |\t| [-\u2013\u2014|·•] )Page \d+$|^Page \d+(?:  |\t| [|·•] )"
    r"|(?P<of>(?<![,:] )\bPage \d+ of \d+$|^Page \d+ of \d+ (?![a-z]))"
)
_LONGEST_MARGIN = 130
"""The most characters in a header or a footer."""


def without_page_breaks(lines: list[Line], width: int) -> list[Line]:
    """Return the lines without the pages' margins, joining a sentence that a break divided."""
    margins = _margins(lines)
    if not (margins or width):
        return lines
    kept: list[Line] = []
    gap: list[int] = []
    for at, line in enumerate(lines):
        if at in margins or line.is_blank:
            gap.append(at)
            continue
        if gap and not kept:
            kept += _outer_margin(lines, gap)
        elif gap and not _goes_on(kept[-1].text, line.text, width, not margins.isdisjoint(gap)):
            kept += [lines[blank] for blank in gap if blank not in margins]
        kept.append(line)
        gap = []
    return kept + _outer_margin(lines, gap)


def _margins(lines: list[Line]) -> set[int]:
    """The positions of the page numbers, and of the lines that recur beside them."""
    texts = {at: line.text.strip() for at, line in enumerate(lines) if not line.is_blank}
    order = list(texts)
    margins: set[int] = set()
    candidates: set[int] = set()
    for place, (at, text) in enumerate(texts.items()):
        if len(text) > _LONGEST_MARGIN:
            continue
        found = _IN_MARGIN.search(text) if "Page " in text else None
        is_last = place == len(order) - 1
        if _PAGE_NUMBER.fullmatch(text) or (found and (found["of"] or is_last or not place)):
            margins.add(at)
            candidates.update(order[max(0, place - 1) : place + 2])
        elif found:
            candidates.add(at)
        elif place and any("\f" in line.text for line in lines[order[place - 1] + 1 : at + 1]):
            beside = order[place - 1 : place + 1]  # a form feed lies between these two
            margins.update(each for each in beside if re.fullmatch(r"\d{1,3}", texts[each]))
            candidates.update(beside)
    wording = {at: re.sub(r"Page \d+", "", texts[at]) for at in candidates - margins}
    counts = Counter(wording.values())
    if order and order[0] not in candidates:
        counts[texts[order[0]]] += 1  # The first page's header has no page number before it.
    return margins | {
        at
        for at, words in wording.items()
        # A table's header also recurs on each page, and its rows need it.
        if counts[words] > 1 and not (ends_sentence(words) or _has_columns(texts[at]))
    }


def _has_columns(text: str) -> bool:
    return "Page " not in text and len(re.findall(r"\S(?:  |\t| \|)", text)) > 1


def _outer_margin(lines: list[Line], gap: list[int]) -> list[Line]:
    """The text's first header and last footer are kept, since they may name the document."""
    return [
        line if line.is_blank else line._replace(before="\n", after=".\n")
        for line in (lines[at] for at in gap)
        if not _PAGE_NUMBER.fullmatch(line.text.strip())
    ]


def _goes_on(line: str, following: str, width: int, is_page_break: bool) -> bool:
    """Whether a sentence goes on after blank lines, which some extractors put after every line."""
    line, following = line.strip(), following.strip()
    if ends_sentence(line) or LIST_MARKER.match(following) or line.startswith(("#", "|")):
        return False
    is_likely = is_page_break or (following[0].islower() and len(line) > width * 0.7)
    return is_likely and runs_on(line, following, width)
