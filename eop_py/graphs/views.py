"""A hierarchy as an outline, as a page, as GraphML and as JSON."""

import json
from collections import Counter
from collections.abc import Callable, Iterator

import networkx as nx

from eop_py.core.pairs import normalise
from eop_py.graphs.hierarchy import Hierarchy
from eop_py.io.writing.records import NOT_IN_XML
from eop_py.report.pages import SEARCH, assets, page
from eop_py.system.tree_guides import with_guides


def outline(hierarchy: Hierarchy) -> Iterator[str]:
    """The lines of a tree. A group with several parents is written in full only under the first."""
    unshown = dict(enumerate(hierarchy.specifics()))
    width = len(f"{max(hierarchy.totals):,}")
    for group, branch, indent in with_guides(hierarchy.roots(), lambda g: unshown.pop(g, [])):
        first, *others = Counter(map(normalise, hierarchy.groups[group])).items()
        total = f"{hierarchy.totals[group]:>{width},}"
        if group not in unshown:
            yield f"{total}  {branch}{first[0]} (as above)"
            continue
        yield f"{total}  {branch}{_counted(*first)}"
        for other in others:
            yield f"{'':{width}}  {indent}{'│ ' if unshown[group] else '  '}= {_counted(*other)}"


def _counted(text: str, count: int) -> str:
    return text if count == 1 else f"{text} ({count:,} times)"


def _html(hierarchy: Hierarchy) -> str:
    body, *files = assets(__file__, "graph.html", "graph.css", "graph.js")
    data = {
        "groups": [list(Counter(group).items()) for group in hierarchy.groups],
        "totals": hierarchy.totals,
        "below": hierarchy.specifics(),
        "roots": hierarchy.roots(),
    }
    return page("Entailment graph", body.read_text(encoding="utf-8"), [*SEARCH, *files], data)


def _graphml(hierarchy: Hierarchy) -> str:
    text = "\n".join(nx.generate_graphml(hierarchy.to_networkx()))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{NOT_IN_XML.sub(" ", text)}\n'


FORMATS: dict[str, Callable[[Hierarchy], str]] = {
    ".html": _html,
    ".graphml": _graphml,
    ".json": lambda hierarchy: json.dumps(hierarchy.to_dict(), ensure_ascii=False) + "\n",
}
