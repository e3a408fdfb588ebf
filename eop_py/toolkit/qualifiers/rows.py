"""The row of a table as a limit.

A row is read as "Method: card; Refund time: 5 days." Its first cell says what the others are
about. If another row differs, "Refunds take 5 days" drops that cell.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from eop_py.toolkit.qualifiers.matching import stems
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.statements import Statement
from eop_py.toolkit.qualifiers.tree import Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_WEAKER = Words("existentials", "possibility_modals", "other_hedges", "usual_frequencies")


class Cell(NamedTuple):
    span: range
    column: frozenset[str]
    value: frozenset[str]


def table_rows(tree: Tree) -> list[list[Cell]]:
    """The rows of two or more cells, found by punctuation because the parser splits them badly."""
    ends = [at for at in range(len(tree.tokens)) if tree.word(at) in (";", ".")]
    rows: list[list[Cell]] = [[]]
    for before, end in pairwise([-1, *ends, len(tree.tokens)]):
        colons = [at for at in range(before + 2, end - 1) if tree.word(at) == ":"]
        if colons:
            # A heading may come first, with a colon of its own.
            start, colon = [before, *colons][-2] + 1, colons[-1]
            column, value = stems(tree, range(start, colon)), stems(tree, range(colon + 1, end))
            rows[-1].append(Cell(range(start, end), column, value))
        if not colons or tree.word(end) != ";":
            rows.append([])
    return [row for row in rows if len(row) > 1]


def dropped_cells(rows: list[list[Cell]], statement: Statement) -> Iterator[Cue]:
    """Yields the first cell of a row that the statement quotes as if it held for all rows."""
    h, subject = statement.tree, statement.tree.subject(statement.verb)
    if not rows or subject is None or h.tokens[subject].pos != "NOUN":
        return
    said = stems(h, statement.sentence)
    if h.has(_WEAKER, statement.sentence) or any(row[0].value & said for row in rows):
        return
    rest = stems(h, [at for at in statement.words if at != statement.verb])
    for column in {cell.column for row in rows for cell in row[1:] if cell.column & said}:
        keys = {cell.value: row[0] for row in rows for cell in row[1:] if cell.column == column}
        quoted = [value for value in keys if value and value <= said]
        # Any other word but the verb could be the first cell, reworded.
        if len(keys) > 1 and len(quoted) == 1 and rest <= column | quoted[0]:
            yield Cue(QualifierKind.LIMIT, keys[quoted[0]].span)
