"""Finds the headings and numbered clauses of plain text, and where its lists end."""

import re
from itertools import pairwise

from eop_py.toolkit.documents.lines import LABEL, LIST_MARKER, Line, ends_sentence, runs_on

SECTION_LEVEL = 5
"""The level of a heading that has no markup."""
LONGEST_TITLE = 12
"""The most words in a line that is taken for a heading."""

_CLAUSE = re.compile(
    r"\s{0,8}(?P<number>(?P<word>(?:Section|Article|Clause|Item|§) ?)?"
    r"(?P<digits>\d{1,2}(?:\.\d{1,2}){1,3}|\d{1,2}(?=\.))\.?)\s+(?=[A-Z\"“])"
    r"(?:(?P<caption>[A-Z][^\s.:]*(?: [^\s.:]+){0,5})\.\s+(?=[^a-z\s]))?"
)
_MAY_BE_HEADING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.?\s+)?[^\W\d_a-z][^|*`<\[]*(?<![.!?:;,])")
_NOT_A_HEADING = re.compile(r"^Sent from |^\d+ [A-Z][a-z]|[a-z]{4}\. ")
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")
_UNDERLINE = re.compile(r"\s*(?:-+|=+)\s*$")
_SHORTEST_PROSE = 8
"""The fewest words in a line that shows the line above it to be a heading."""


def with_clauses(lines: list[Line], width: int) -> list[Line]:
    """Make a heading of a clause's number and caption, as in "13. ENTRY. The landlord may"."""
    clauses = {
        at: clause
        for at, line in enumerate(lines)
        if (clause := _CLAUSE.match(line.text)) and not line.is_marked
        if clause["caption"] or not _is_continuation(lines, at, width)
    }
    # A list of steps also has numbers, but its items seldom open with a title.
    titles = [c["caption"] or "" for c in clauses.values() if c["word"] or _is_caption(c)]
    in_capitals = any(title.isupper() and len(title) > 3 for title in titles)
    if not (in_capitals or (len(titles) > 1 and 2 * len(titles) >= len(clauses))):
        return lines
    marked = []
    last = 0
    for at, line in enumerate(lines):
        clause = clauses.get(at)
        first, dot, _ = clause["digits"].partition(".") if clause else ("0", "", "")
        if not clause or not (dot or int(first) > last or _is_caption(clause)):
            marked.append(line)  # A lower number belongs to a list inside the clause.
            continue
        last = int(first)
        runs_over = _is_continuation(lines, at + 1, width)
        heading = _heading(SECTION_LEVEL + bool(dot))
        if clause["caption"] and (
            clause["word"] or _is_caption(clause) or len(clause["caption"].split()) < 4
        ):
            marked += _divided(line, clause.end("caption"), clause.end(), heading, runs_over)
        elif _is_short(line.text.strip()) and not runs_over:
            marked.append(line._replace(before=heading))
        elif dot:
            marked.append(line._replace(before=f"{heading}\n"))  # ends the last clause's caption
        else:
            marked += _divided(line, clause.end("number"), clause.end("number"), heading, runs_over)
    return marked


def _divided(line: Line, end: int, start: int, heading: str, runs_over: bool) -> list[Line]:
    """The line up to `end` as a heading, and from `start` as a paragraph."""
    # The rest is too short to pass for a full line, so it is joined to the next one here.
    line_end = " " if runs_over and line.text.rstrip()[-1] not in "-\u00ad\u2010" else "\n"
    rest = line.part(start, len(line.text))._replace(before="\n", line_end=line_end)
    return [line.part(0, end)._replace(before=heading), rest]


def _is_caption(clause: re.Match[str]) -> bool:
    words = (clause["caption"] or "").split()
    is_title = all(word[0].isupper() or len(word) < 4 for word in words)
    return bool(words) and (is_title or ("." in clause["digits"] and len(words) < 4))


def with_headings(lines: list[Line], width: int) -> list[Line]:
    """Mark the headings that no blank line sets apart, and end a list before other text."""
    texts = [line.text.strip() for line in lines]
    is_plain = not (any(map(_MARKDOWN_HEADING.match, texts)) or _has_menus(texts))
    marked = list(lines)
    items = 0  # of the list so far, since the last blank line
    for at, (line, text) in enumerate(zip(lines, texts, strict=True)):
        is_item = bool(LIST_MARKER.match(text))
        if not text or line.is_marked:
            items = 0
        elif (is_plain or items > 1) and _is_heading(marked, at, items, width):
            marked[at], items = line._replace(before=_heading(SECTION_LEVEL)), 0
        elif is_item:
            items += 1
        elif items and line.text[0].isupper() and not _is_continuation(lines, at, width):
            following = texts[at + 1] if at + 1 < len(texts) else ""
            if items > 1 and not LIST_MARKER.match(following):
                marked[at] = line._replace(before="\n")
            items = 0
    # A heading that opens the text is its title only if another follows at once.
    opening = [at for at, text in enumerate(texts) if text][:2]
    levels = [marked[at].before.count("#") for at in opening]
    if (
        len(levels) == 2
        and levels[0] == SECTION_LEVEL
        and levels[1]
        and texts[opening[0]][0].isalpha()
    ):
        marked[opening[0]] = marked[opening[0]]._replace(before=_heading(1))
    return marked


def _has_menus(texts: list[str]) -> bool:
    """The text of a web page has runs of short lines, which are its menus and buttons."""
    are_short = [text[0].isalpha() and _is_short(text) for text in texts if text]
    count = sum(map(all, pairwise(are_short)))
    return count > 4 and 8 * count > len(are_short)


def _is_heading(lines: list[Line], at: int, items: int, width: int) -> bool:
    text = lines[at].text.strip()
    is_numbered = text[0].isdigit()
    is_in_list = items and ((is_numbered and not text.isupper()) or lines[at].indent)
    if is_in_list or not _is_short(text) or _NOT_A_HEADING.search(text):
        return False
    below = [line for line in lines[at + 1 : at + 3] if not line.is_blank]
    if not below or _UNDERLINE.match(below[0].text) or _is_continuation(lines, at, width):
        return False
    following = below[0].text.strip()
    if lines[at + 1].is_blank:
        is_alone = not at or lines[at - 1].is_blank
        if is_numbered:
            return text.isupper() and not re.match(r"\d+\. ", following)
        return text.isupper() and not is_alone and not items
    had_room = following[0].isupper() and 2 * len(text) < len(following)
    if _is_continuation(lines, at + 1, width) and not (text.isupper() or had_room):
        return False
    is_list = bool(LIST_MARKER.match(following))
    is_prose = len(following.split()) >= _SHORTEST_PROSE or ends_sentence(following)
    if is_numbered:
        opens_text = following[0].isupper() or _CLAUSE.match(following)
        is_text = opens_text and not (is_list or below[0].indent) and following.count(" ") > 3
        return bool(is_text) or below[0].is_marked
    above = lines[at - 1] if at else None
    is_after_end = not above or above.is_blank or above.is_marked or ends_sentence(above.text)
    if above and above.text.rstrip().endswith(":"):
        return False  # It is an item of a list that has no bullets.
    if is_list or below[0].is_marked:
        return True
    is_prose = is_prose and not following[0].islower()
    return is_prose and (is_after_end or items > 1 or text.isupper())


def _is_short(text: str) -> bool:
    return (
        len(text) < 100
        and len(text.split()) <= LONGEST_TITLE
        and bool(_MAY_BE_HEADING.fullmatch(text))
        and not (ends_sentence(text) or ": " in text or LABEL.match(text))
    )


def _is_continuation(lines: list[Line], at: int, width: int) -> bool:
    """Whether the line goes on with a sentence that the line above began."""
    if not 0 < at < len(lines) or lines[at - 1].is_blank or lines[at].is_blank:
        return False
    above, text = lines[at - 1].text.strip(), lines[at].text.strip()
    if lines[at].before or lines[at - 1].after or lines[at - 1].before.endswith("# "):
        return False
    return not ends_sentence(above) and runs_on(above, text, width)


def _heading(level: int) -> str:
    return f"\n{'#' * level} "
