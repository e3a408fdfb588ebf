"""Decisions and their explanations in the terminal."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from eop_py.cli.scores import LABEL_COLOURS, bar, label_text
from eop_py.cli.terminal import escape_controls, show
from eop_py.core.decision import Decision
from eop_py.core.explanation import Diagram, Evidence, Explanation, Offsets
from eop_py.system.tree_guides import with_guides

_EVIDENCE_SHOWN = 12
_NODES_SHOWN = 80
_LEVELS_INDENTED = 20
_NEGLIGIBLE = 0.0005


def show_decision(decision: Decision) -> None:
    """For one pair: the label, and every probability."""
    verdict = label_text(decision.label, bold=True)
    rows = _grid("left", "right", "left")
    figures = percentages(list(decision.probabilities.values()))
    for (label, probability), figure in zip(decision.probabilities.items(), figures, strict=True):
        rows.add_row(label, figure, bar(probability, LABEL_COLOURS[label]))
    show(verdict + Text(" (abstained)" if decision.abstained else ""), _indented(rows))
    if decision.explanation:
        show(*_explained(decision.explanation))


def show_decision_line(decision: Decision) -> None:
    """For a file: id, label and probability, with tabs between."""
    abstained = "\tabstained" if decision.abstained else ""
    print(f"{one_line(decision.id)}\t{decision.label}\t{decision.confidence:.3f}{abstained}")
    if decision.explanation:
        show(_indented(*_explained(decision.explanation)), "")


def percentages(probabilities: Sequence[float]) -> list[str]:
    """Round to a tenth of a percent by largest remainders, so that the figures sum to 100%.

    Of equal probabilities, the last is rounded up, because a tie is decided for the last label.
    The pages do the same in `decision.js`.
    """
    exact = [1000 * probability for probability in probabilities]
    tenths = [math.floor(each) for each in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: (tenths[at] - exact[at], -at))
    for at in by_remainder[: 1000 - sum(tenths)]:
        tenths[at] += 1
    return [f"{each / 10:.1f}%" for each in tenths]


def one_line(text: str) -> str:
    return escape_controls(text).replace("\t", r"\t").replace("\n", r"\n")


def _explained(
    explanation: Explanation, whole: Explanation | None = None
) -> Iterator[RenderableType]:
    """Yield the parts of an explanation, for printing.

    For an ensemble's member, `whole` is the ensemble's explanation, and nothing in it is repeated.
    """
    shown = {*whole.evidence, *whole.diagrams} if whole else set()
    evidence = [item for item in explanation.evidence if not (item.background or item in shown)]
    if not whole:
        sides = _grid("left", "left")
        sides.add_row("T", _marked(explanation.text, [(e, e.text) for e in evidence]))
        sides.add_row("H", _marked(explanation.hypothesis, [(e, e.hypothesis) for e in evidence]))
        yield from ("", sides, "", Text(escape_controls(explanation.summary)))
    heaviest = max([0.01, *(abs(item.weight or 0) for item in evidence)])
    for kind in dict.fromkeys(item.kind for item in evidence):
        yield from ("", _heading(kind[:1].upper() + kind[1:]))
        yield _evidence_rows([item for item in evidence if item.kind == kind], heaviest)
    for diagram in explanation.diagrams:
        if diagram not in shown:
            yield from ("", _heading(diagram.title), _indented(*_tree(diagram)))
    for member in explanation.parts:
        yield from ("", Text(f"▸ {one_line(member.summary)}"))
        if details := list(_explained(member, explanation)):
            yield _indented(*details)


def _marked(text: str, places: Sequence[tuple[Evidence, Sequence[Offsets]]]) -> Text:
    """Return the text with the strongest evidence underlined in its colour."""
    marked = Text(text)  # normalised, so it has no control characters
    spans = [
        (start, end, _colour(item))
        for item, stretches in reversed(places[:_EVIDENCE_SHOWN])
        for start, end in stretches
        if _colour(item) != "dim"
    ]
    # The longest come first, so that a span inside another is drawn over it.
    for start, end, colour in sorted(spans, key=lambda span: span[0] - span[1]):
        is_within = any(a <= start and end <= b and b - a > end - start for a, b, _ in spans)
        marked.stylize(f"underline {colour}{' reverse' * is_within}", start, end)
    return marked


def _evidence_rows(evidence: Sequence[Evidence], heaviest: float) -> RenderableType:
    shown = evidence[:_EVIDENCE_SHOWN]
    weighed = any(item.weight is not None for item in shown)
    rows = _grid("right", "left", "left") if weighed else _grid("left")
    for item in shown:
        source = f"  [{one_line(item.source)}]" if item.source else ""
        figure = "" if item.weight is None else f"{item.weight:+z.3f}"
        size = bar(abs(item.weight or 0) / heaviest, _colour(item), 8)
        cells = (Text(figure, _colour(item)), size) if weighed else ()
        rows.add_row(*cells, Text.assemble(one_line(item.description), (source, "italic")))
    return _indented(rows, *_omitted_note(len(evidence) - len(shown)))


def _tree(diagram: Diagram) -> Iterator[Text]:
    """Draw one node a line. If edges have no labels, an only child shares its parent's line."""
    children: dict[int, list[int]] = defaultdict(list)
    for node, parent in enumerate(diagram.parents):
        children[parent].append(node)
    drawn = 0
    for node, branch, _ in with_guides(children[-1], children.__getitem__):
        if drawn == _NODES_SHOWN:
            break
        words = [diagram.labels[node]]
        while not diagram.edges and len(children[node]) == 1 and drawn + len(words) < _NODES_SHOWN:
            words.append(diagram.labels[children[node][0]])
            children[node] = children[children[node][0]]
        drawn += len(words)
        edge = f" {one_line(diagram.edges[node])}" if diagram.edges else ""
        guide = branch[-3 * _LEVELS_INDENTED :]
        yield Text.assemble((guide, "dim"), one_line(" ─ ".join(words)), (edge, "cyan"))
    yield from _omitted_note(len(diagram.labels) - drawn)


def _colour(item: Evidence) -> str:
    if item.weight is None:
        return "bold"
    return "dim" if abs(item.weight) < _NEGLIGIBLE else "blue" if item.weight > 0 else "yellow"


def _omitted_note(count: int) -> list[Text]:
    return [Text(f"… and {count:,} more, which --json gives", "dim")] if count else []


def _heading(text: str) -> Text:
    return Text(one_line(text), "bold")


def _indented(*parts: RenderableType) -> Padding:
    return Padding(Group(*parts), (0, 0, 0, 2), expand=False)


def _grid(*alignments: str) -> Table:
    grid = Table.grid(padding=(0, 2))
    for alignment in alignments:
        grid.add_column(justify="right" if alignment == "right" else "left", overflow="fold")
    return grid
