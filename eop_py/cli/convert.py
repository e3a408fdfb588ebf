"""`eop convert`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.config import conversion
from eop_py.core.pairs import Pair
from eop_py.io.writing import Output, json_line, pair_record, write_pairs
from eop_py.system.errors import EopError
from eop_py.system.files import expanded
from eop_py.system.progress_bars import progress

OutputFile = Annotated[
    Path | None,
    Parameter(help="A .jsonl, .json, .csv, .tsv or .xml file to write; for a config, a .yaml."),
]


def command(
    file: flags.Source,
    /,
    *,
    output: OutputFile = None,
    force: flags.Force = False,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    as_json: flags.Json = False,
) -> None:
    # Without --output, pairs are printed as JSON lines whether or not --json asks for it.
    if conversion.is_config(expanded(file)):
        _convert_config(expanded(file), output, force)
    elif output:
        write_pairs(_counted(layout.read([file])), output, force=force, inputs=[file])
    else:
        sys.stdout.writelines(json_line(pair_record(pair)) + "\n" for pair in layout.read([file]))


def _convert_config(path: Path, output: Path | None, force: bool) -> None:
    if output and output.suffix.lower() not in (".yaml", ".yml"):
        raise EopError(f"{path} is a config, which converts to YAML. End {output} in .yaml.")
    yaml = conversion.to_yaml(path)
    if output:
        with Output(output, "a config", force=force, inputs=[path], check_first=False) as file:
            file.write_text(yaml)
    else:
        sys.stdout.write(yaml)


def _counted(pairs: Iterable[Pair]) -> Iterator[Pair]:
    with progress("Converting") as advance:
        for pair in pairs:
            advance(1)
            yield pair
