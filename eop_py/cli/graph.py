"""`eop graph`."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.terminal import escape_controls, show_json
from eop_py.graphs.building import NEIGHBOURS, entailment_graph
from eop_py.graphs.hierarchy import Hierarchy
from eop_py.graphs.views import FORMATS, outline
from eop_py.io.reading.statements import read_statements
from eop_py.io.writing import Output
from eop_py.system.errors import EopError
from eop_py.system.files import expanded

log = logging.getLogger(__name__)


def command(
    file: Annotated[str, Parameter(help="One statement a line, or a table, or -.")],
    /,
    *,
    column: Annotated[str | None, Parameter(help="The table's column of statements.")] = None,
    output: Annotated[
        list[Path] | None, Parameter(help="A .html, .graphml or .json file to write.")
    ] = None,
    force: flags.Force = False,
    neighbours: Annotated[
        int, Parameter(help="How many similar statements each is compared with at first.")
    ] = NEIGHBOURS,
    neighbours_by: Annotated[
        list[str] | None,
        Parameter(
            help="How to find them: meaning, spelling or a plugin. Repeat it to use several. By "
            "default the config's neighbours."
        ),
    ] = None,
    threshold: Annotated[
        float | None,
        Parameter(
            help="A probability of entailment above this is evidence for an edge, and one below it "
            "is evidence against. By default the config's graph_threshold, which is usually 0.5."
        ),
    ] = None,
    model: flags.Model = flags.NO_MODEL,
    as_json: flags.Json = False,
) -> None:
    writers = {path: _writer(path) for path in map(expanded, output or ())}
    statements = read_statements(file, column)
    recognizer = model.open()
    inputs = [file, *model.files(recognizer)]
    with ExitStack() as stack:
        outputs = [
            stack.enter_context(Output(path, "a graph", force=force, inputs=inputs))
            for path in writers
        ]
        hierarchy = entailment_graph(
            recognizer,
            statements,
            neighbours=neighbours,
            neighbours_by=neighbours_by or (),
            threshold=threshold,
        )
        for each in outputs:
            each.write_text(writers[each.path](hierarchy))
            log.info("Wrote %s", each.path)
    if as_json:
        show_json(hierarchy.to_dict())
    elif not writers:
        log.info(
            "Each line entails the line that it is under. Its number counts the statements that "
            "say at least that much."
        )
        for line in outline(hierarchy):
            print(escape_controls(line))


def _writer(path: Path) -> Callable[[Hierarchy], str]:
    if path.suffix.lower() not in FORMATS or path.is_dir():
        raise EopError(f"--output {path} must name a file that ends in {', '.join(FORMATS)}.")
    return FORMATS[path.suffix.lower()]
