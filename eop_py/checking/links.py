"""Links that an answer makes up. A judge reads only a link's words, and cannot notice these."""

import html
import re

from eop_py.checking.cases import Case

_ADDRESS = re.compile(r"https?://(?:www\.)?(?P<rest>[^\s<>\"'\]|#]+)", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\W*(?:source|doc)?\s*\d*\W*\]\([^\s()]*\)", re.IGNORECASE)


def unknown_links(claim: str, case: Case) -> list[str]:
    """Its web addresses that neither a source nor the question has. Footnotes do not count."""
    known = [case.question or "", *(source.text for source in case.sources)]
    unknown = []
    for link in _ADDRESS.finditer(_FOOTNOTE.sub("", claim)):
        address = link["rest"].rstrip(".,;:!?)*_`/")
        # HTML and JSON escape some characters of an address.
        spellings = (address, html.escape(address), address.replace("/", "\\/"))
        if not any(spelling in text for text in known for spelling in spellings):
            unknown.append(address)
    return unknown
