"""Applies a table's scale, such as "(in $ thousands)", to the figures of a row."""

import re

_SCALE = re.compile(
    r"(?i)(?:\(|^(?:(?:all )?(?:amounts|figures|values) (?:are )?)?in )[^()]{0,20}?"
    r"\b(?P<scale>thousand|million|billion)s\b[^(),;]{0,20}"
)
_CURRENCY = re.compile("[$£€]")
_FIGURE = re.compile(r"(?<=: )(?P<minus>[-(])?(?P<sign>[$£€])?(?P<digits>\d[\d,.]*)\)?(?=;|$)")
_UNSCALED = re.compile(
    r"(?i)\b(?:per|eps|margin|ratio|rate|price|employees|headcount|stores|number|year|note)\b|%"
)


def scaled(row: str, lead_in: str) -> str:
    """Read "Sales; 2030: 1,200" under "(in $ thousands)" as "Sales; 2030: $1,200 thousand"."""
    units = _SCALE.search(lead_in)
    if not units or _UNSCALED.search(row.partition(";")[0]):
        return row
    currency = _CURRENCY.search(units[0])

    def in_full(figure: re.Match[str]) -> str:
        if _UNSCALED.search(row[: figure.start()].rpartition(";")[2]):
            return figure[0]  # Its column is not an amount.
        sign = figure["sign"] or (currency[0] if currency else "")
        return f"{'-' * bool(figure['minus'])}{sign}{figure['digits']} {units['scale'].lower()}"

    return _FIGURE.sub(in_full, row)
