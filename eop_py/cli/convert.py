"""`eop convert`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.config import conversion
from eop_py.core.pairs import Pair
from eop_py.io.writing import json_line, pair_record, refuse_overwriting, write_pairs
from eop_py.system.errors import EopError
from eop_py.system.files import replacing
from eop_py.system.progress_bars import progress

Output = Annotated[
    Path | None,
    Parameter(help="A .jsonl, .json, .csv, .tsv or .xml file to write; for a config, a .yaml."),
]


def command(
    file: flags.Source,
    /,
    *,
    output: Output = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    as_json: flags.Json = False,
) -> None:
    # Without --output, pairs are printed as JSON lines whether or not --json asks for it.
    if output:
        refuse_overwriting(output, [file])
    if Path(file).is_file() and conversion.is_config(Path(file)):
        _convert_config(Path(file), output)
    elif output:
        write_pairs(_counted(layout.read([file])), output)
    else:
        sys.stdout.writelines(json_line(pair_record(pair)) + "\n" for pair in layout.read([file]))


def _convert_config(path: Path, output: Path | None) -> None:
    if output and output.suffix.lower() not in (".yaml", ".yml"):
        raise EopError(f"{path} is a config, which converts to YAML. End {output} in .yaml.")
    yaml = conversion.to_yaml(path)
    if output:
        with replacing(output) as draft:
            draft.write_text(yaml, encoding="utf-8")
    else:
        sys.stdout.write(yaml)


def _counted(pairs: Iterable[Pair]) -> Iterator[Pair]:
    with progress("Converting") as advance:
        for pair in pairs:
            advance(1)
            yield pair
