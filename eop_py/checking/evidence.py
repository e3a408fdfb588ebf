"""Selects the evidence for one look at a fact, and words it for the judge."""

from eop_py.checking.corrections import with_corrections
from eop_py.checking.facts import Fact
from eop_py.config.model import LookOptions
from eop_py.toolkit.documents import Selection, terms
from eop_py.toolkit.quantities import Quantity, Verdict, compare, find_quantities


def evidence_for(fact: Fact, look: LookOptions) -> Selection:
    statement = query = fact.statement
    quantities = find_quantities(statement) if fact.index.language == "en" else []
    for quantity in reversed(quantities) if look.ignore_quantities else ():
        query = query[: quantity.start] + query[quantity.end :]
    selection = fact.index.select(query, look.words)
    if quantities:
        selection = with_corrections(selection, fact.index)
    return selection._replace(reading=_with_conversions(selection.reading, quantities))


def has_phrase(text: str, phrase: str, language: str = "en") -> bool:
    """Whether the text has the phrase's terms, next to each other and in order."""
    whole, part = (" ".join(terms(each, language)) for each in (text, phrase))
    return f" {part} " in f" {whole} "


def _with_conversions(reading: str, claimed: list[Quantity]) -> str:
    """Add the fact's wording after each equal quantity, since judges cannot convert units.

    If the fact says "6.30 pm", then "18:30" in the evidence becomes "18:30 (6.30 pm)".
    """
    reworded = [each for each in claimed if not has_phrase(reading, each.text)]
    for known in reversed(find_quantities(reading)) if reworded else ():
        if same := next((each for each in reworded if _is_same(known, each)), None):
            reading = f"{reading[: known.end]} ({same.text}){reading[known.end :]}"
    return reading


def _is_same(known: Quantity, claimed: Quantity) -> bool:
    ways = (compare(known, claimed), compare(claimed, known))
    return all(way.verdict is Verdict.IMPLIES for way in ways)
