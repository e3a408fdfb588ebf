"""Patterns for the footnotes with which documents and answers cite their sources."""

import re

FOOTNOTE_MARK = re.compile(
    r"(?:\s|(?<![\w\]])|(?=\[[\d^, ]+\](?:[.,;\[]|$)))"
    r"(?:\[\^?\d{1,3}(?:[-,] ?\d{1,3})*\])+| ?【\d[^【】]{0,60}】|(?<=[.,])[¹²³⁴-⁹⁰]+"
)
"""A mark in plain text, such as [1], [^2], [3, 4], 【5†source】 or a superscript number."""

NUMBERED_LINK = re.compile(r"\[\[?\^?\d\d?\]?\]\([^\s()]*\)")
"""A Markdown link whose text is only a number, which would be misread as part of the sentence."""

CITATION_LINK = re.compile(r"\[\W*(?:source|doc)?\s*\d*\W*\]\([^\s()]*\)", re.IGNORECASE)
"""A numbered link, or any other Markdown link that only cites, such as [Source 2](...)."""
