"""The exact maximum over correspondences, by branch and bound.

The kernel only grows as assignments are added. So with some of them still open, counting those as
false gives a lower bound, and counting them as true gives an upper one. A placeholder can have
only one partner, which makes the upper bound much tighter: see `_spread` and `_survey`.
"""

import numpy as np

from eop_plugins.edas.placeholder_kernel.kernel.matching import FALSE, OPEN, TRUE, Scratch, compiled

_TIE = 1 + 1e-12
"""Sums within this ratio of each other are equal, apart from rounding."""


@compiled
def maximise(varying: int, assigned: int, max_steps: int, scratch: Scratch) -> tuple[float, int]:
    """Return the greatest sum of the varying matches, and the number of steps taken.

    The number is `max_steps + 1` if the search gave up. The winning assignments are marked in their
    field `best`.
    """
    assignments = scratch.assignments
    best, depth = -1.0, 0
    for step in range(1, max_steps + 1):
        low, high = bounds(varying, scratch)
        _spread(varying, assigned, scratch)
        gain, choice = _survey(assigned, depth, scratch)
        reached = high if choice < 0 else low
        if reached > best and (choice < 0 or step == max_steps):
            best = reached
            for index in range(assigned):
                assignments[index].best = assignments[index].state == TRUE
        if choice >= 0 and low + gain > best * _TIE:
            scratch.choices[depth] = choice
            depth += 1
            _assign(choice, assigned, depth, scratch)
        elif depth == 0:
            return best, step
        else:
            for index in range(assigned):
                if assignments[index].depth >= depth:
                    assignments[index].state = OPEN
            depth -= 1
            refused = assignments[scratch.choices[depth]]
            refused.state, refused.depth = FALSE, depth
    return best, max_steps + 1


@compiled
def bounds(varying: int, scratch: Scratch) -> tuple[float, float]:
    """Equation 4, bottom-up, with the open assignments false and with them true."""
    matches, links = scratch.matches, scratch.links
    lowest = highest = 0.0
    for index in range(varying):
        match = matches[scratch.varying[index]]
        states = opened = 0
        for link in range(match.needs, match.children):
            state = scratch.assignments[links[link]].state
            states |= state
            opened += state == OPEN
        low = high = 0.0
        if not states & FALSE:
            low, high = 0.0 if opened else match.factor, match.factor
            for link in range(match.children, match.end):
                low *= 1 + matches[links[link]].low
                high *= 1 + matches[links[link]].high
        match.low, match.high, match.open, match.pull = low, high, opened, match.weight
        lowest += match.weight * low
        highest += match.weight * high
    return lowest, highest


@compiled
def _spread(varying: int, assigned: int, scratch: Scratch) -> None:
    """Give each open assignment a gain, such that a set's gains bound what that set can add.

    A match with open assignments divides its whole Δ among them. A match that depends only on its
    children passes its `pull` down to them. The pull is the most that the sum can rise for each
    unit of Δ.
    """
    matches, links, assignments = scratch.matches, scratch.links, scratch.assignments
    for index in range(assigned):
        assignments[index].gain = 0.0
    for index in range(varying - 1, -1, -1):
        match = matches[scratch.varying[np.uint32(index)]]
        if match.high <= match.low:
            continue
        if match.open:
            share = match.pull * match.high / match.open
            for link in range(match.needs, match.children):
                assignments[links[link]].gain += share
        else:
            rate = match.pull * match.low
            for link in range(match.children, match.end):
                child = matches[links[link]]
                rate /= 1 + child.low
                child.pull += rate
                rate *= 1 + child.high


@compiled
def _survey(assigned: int, depth: int, scratch: Scratch) -> tuple[float, int]:
    """Set assignments with no gain to false, and those that conflict with no other to true.

    Return the most that can still be gained, and the assignment to branch on, or -1.
    """
    assignments, placeholders = scratch.assignments, scratch.placeholders
    by_rows = by_columns = 0.0
    for index in range(assigned):
        assignment = assignments[index]
        if assignment.state != OPEN:
            continue
        if assignment.gain > 0:
            row, column = placeholders[assignment.row], placeholders[assignment.column]
            by_rows += max(assignment.gain - row.gain, 0.0)
            by_columns += max(assignment.gain - column.gain, 0.0)
            row.gain, column.gain = (
                max(assignment.gain, row.gain),
                max(assignment.gain, column.gain),
            )
            row.rivals += 1
            column.rivals += 1
        else:
            assignment.state, assignment.depth = FALSE, depth
    choice, largest = -1, 0.0
    for index in range(assigned):
        assignment = assignments[index]
        if assignment.state != OPEN:
            continue
        if placeholders[assignment.row].rivals + placeholders[assignment.column].rivals == 2:
            assignment.state, assignment.depth = TRUE, depth
        elif assignment.gain > largest:
            choice, largest = index, assignment.gain
    for index in range(assigned):
        row, column = placeholders[assignments[index].row], placeholders[assignments[index].column]
        row.gain = column.gain = 0.0
        row.rivals = column.rivals = 0
    return min(by_rows, by_columns), choice


@compiled
def _assign(choice: int, assigned: int, depth: int, scratch: Scratch) -> None:
    chosen = scratch.assignments[choice]
    for index in range(assigned):
        rival = scratch.assignments[index]
        if rival.state == OPEN and (rival.row == chosen.row or rival.column == chosen.column):
            rival.state, rival.depth = FALSE, depth
    chosen.state = TRUE
