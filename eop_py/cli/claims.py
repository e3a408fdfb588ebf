"""A checked answer in the terminal."""

from collections import Counter
from collections.abc import Iterable

from rich.table import Table
from rich.text import Text

from eop_py.checking.results import CheckedClaim, CheckResult, Citation, Verdict
from eop_py.cli.decisions import one_line
from eop_py.cli.terminal import escape_controls, shortened, show

_STYLES = {
    Verdict.SUPPORTED: ("✓", "green"),
    Verdict.CONTRADICTED: ("✗", "red"),
    Verdict.UNSUPPORTED: ("?", "yellow"),
    Verdict.NOT_A_CLAIM: ("-", "dim"),
}
_CITATIONS_SHOWN = 2
_LONGEST_QUOTE = 240


def show_result(result: CheckResult) -> None:
    """For one answer: every claim, and then the verdict on the whole."""
    show(_table(result.claims), "", _summary(result))


def show_result_briefly(result: CheckResult) -> None:
    """For a file: a line for each answer, and below it the claims that are not supported."""
    show(Text.assemble(f"{one_line(result.id)}  ", _summary(result)))
    flagged = (Verdict.CONTRADICTED, Verdict.UNSUPPORTED)
    if claims := [claim for claim in result.claims if claim.verdict in flagged]:
        show(_table(claims), "")


def _summary(result: CheckResult) -> Text:
    if result.supported is None:
        return Text("The answer makes no claim.", "dim")
    counts = Counter(claim.verdict for claim in result.claims)
    said = [f"{counts[v]:,} {v}" for v in Verdict if counts[v] and v is not Verdict.NOT_A_CLAIM]
    word, style = ("Supported", "bold green") if result.supported else ("Not supported", "bold red")
    return Text.assemble((word, style), f" (claims: {', '.join(said)})")


def _table(claims: Iterable[CheckedClaim]) -> Table:
    table = Table.grid(padding=(0, 2))
    for _ in range(2):
        table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for claim in claims:
        mark, style = _STYLES[claim.verdict]
        score = "" if claim.score is None else f"{claim.score:.2f}"
        lines = [Text(_flat(claim.text), "dim" if claim.score is None else "bold")]
        lines += [Text(_flat(claim.reason), style)] if claim.reason else []
        lines += map(_cited, claim.citations[:_CITATIONS_SHOWN])
        verdict = Text(f"{mark} {claim.verdict.replace('_', ' ')}", style)
        table.add_row(verdict, score, Text("\n").join(lines))
    return table


def _cited(citation: Citation) -> Text:
    place = f"{citation.name or f'source {citation.source + 1}'}:{citation.line}"
    quote = shortened(citation.text, _LONGEST_QUOTE)
    return Text.assemble((one_line(place), "cyan"), "  ", quote)


def _flat(text: str) -> str:
    return escape_controls(" ".join(text.split()))
