"""`eop new-plugin`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.cli import flags
from eop_py.cli.scaffold import ScaffoldKind, write_plugin
from eop_py.cli.terminal import show, show_json


def command(
    name: Annotated[str, Parameter(help="The component's name, which also names its folder.")],
    /,
    *,
    kind: Annotated[ScaffoldKind, Parameter(help="The kind of component.")] = "eda",
    force: Annotated[
        bool, Parameter(help="Write into an existing folder, replacing files of the same names.")
    ] = False,
    as_json: flags.Json = False,
) -> None:
    folder = write_plugin(name, kind, Path(), force=force)
    if as_json:
        show_json({"folder": str(folder), "config": str(folder / f"{name}.yaml")})
        return
    steps = (f"cd {name}", 'pip install -e ".[test]"', "pytest", f"eop run --config {name}.yaml")
    show(f"Wrote the {kind} '{name}'. Next:", *(f"  {step}" for step in steps))
