"""Finds links that an answer has made up. A judge sees only a link's text, so it misses them."""

import html
import re

from eop_py.checking.cases import Case
from eop_py.toolkit.documents.footnotes import CITATION_LINK

_URL = re.compile(r"https?://(?:www\.)?(?P<rest>[^\s<>\"'\]|#]+)", re.IGNORECASE)


def unknown_links(claim: str, case: Case) -> list[str]:
    """Return the claim's URLs that are in neither a source nor the question. Skip footnotes."""
    known = [case.question or "", *(source.text for source in case.sources)]
    unknown = []
    for link in _URL.finditer(CITATION_LINK.sub("", claim)):
        address = link["rest"].rstrip(".,;:!?)*_`/")
        # HTML and JSON escape some characters of an address.
        spellings = (address, html.escape(address), address.replace("/", "\\/"))
        if not any(spelling in text for text in known for spelling in spellings):
            unknown.append(address)
    return unknown
