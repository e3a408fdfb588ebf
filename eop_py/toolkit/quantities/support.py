"""Which of a hypothesis's quantities a text states, wherever they stand in it."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from eop_py.toolkit.quantities.amounts import NAME
from eop_py.toolkit.quantities.comparison import Verdict, comparisons
from eop_py.toolkit.quantities.elapsed import duration_between
from eop_py.toolkit.quantities.finding import find_quantities, find_with_names
from eop_py.toolkit.quantities.quantity import TIMES, Form, Quantity

# "350 degrees" states "350 °F", and "a 13-year-old" states "she was 13".
_WITHOUT_A_UNIT = {"temperature": "degrees", "degrees": "temperature", "number": "duration"}


def unstated_quantities(text: str, hypothesis: str) -> list[Quantity]:
    """Return the quantities of `hypothesis` that no quantity of `text` implies.

    It gives the benefit of the doubt: conversions, rounding, looser bounds, any reading of an
    ambiguous quantity, the ends and the length of a range, and a bare number with the same value
    all count. It does not ask what the quantities are of, and takes the word "one" for "a".

    >>> [q.text for q in unstated_quantities("Open 17:0-21:0.", "It opens at 5 pm, for 6 hours.")]
    ['6 hours']
    """
    claimed = [each for each in find_quantities(hypothesis) if each.text.lower() != "one"]
    known = stated_in(text) if claimed else {}
    return [quantity for quantity in claimed if not is_stated(quantity, known)]


@lru_cache(maxsize=8)  # One source is usually asked about many claims.
def stated_in(text: str) -> dict[str, list[Quantity]]:
    """Each distinct reading that the text gives or directly implies, by dimension."""
    distinct = {}
    for quantity in find_with_names(text):
        for reading in quantity.readings:
            stated = [reading, *reading.ends]
            if reading.ends and (length := duration_between(*reading.ends)):
                stated += length.readings
            if reading.form is Form.BOUND:  # "Until 9 pm" supports "closes at 9 pm".
                stated.append(replace(reading, interval=reading.named, form=Form.EXACT))
            for each in stated:
                distinct[each.dimension, each.unit, each.per, each.interval] = each
    by_dimension = defaultdict(list)
    for each in distinct.values():
        by_dimension[_family(each)].append(each)
    weekdays = [each.named for each in by_dimension["date"] if each.dimension == "weekday"]
    days = {day % 7 for low, high, *_ in weekdays for day in range(int(low), int(high) + 1)}
    if len(days) > 1:  # A table of opening hours says how many days a week.
        by_dimension["duration"] += find_quantities(f"{len(days)} days a week")
    return dict(by_dimension)


def is_stated(claimed: Quantity, known: dict[str, list[Quantity]]) -> bool:
    for reading in claimed.readings:
        if any(_supports(each, reading) for each in known.get(_family(reading), ())):
            return True
        if reading.ends and all(is_stated(end, known) for end in reading.ends):
            return True
        # Records and tables often keep the unit in a key or a heading.
        bare = [*known.get("number", ()), *known.get(NAME, ())]
        bare += known.get(_WITHOUT_A_UNIT.get(reading.dimension, ""), ())
        if any(each.named == reading.named or each.text == reading.text for each in bare):
            return True
    return False


def _family(quantity: Quantity) -> str:
    return "date" if quantity.dimension in TIMES - {"clock"} else quantity.dimension


def _supports(known: Quantity, claimed: Quantity) -> bool:
    if not (known.per and claimed.per):
        known, claimed = replace(known, per=""), replace(claimed, per="")
    if claimed.form is Form.BOUND and (known.unit, known.named) == (claimed.unit, claimed.named):
        return (known.form is Form.EXACT and claimed.dimension in TIMES) or _implies(known, claimed)
    return _implies(known, claimed)


def _implies(known: Quantity, claimed: Quantity) -> bool:
    return any(result.verdict is Verdict.IMPLIES for result in comparisons(known, claimed))
