"""Writes a small, working plugin package."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Literal

from eop_py.contracts import registry
from eop_py.io.reading import read_pairs
from eop_py.io.writing import Output
from eop_py.io.writing.outputs import locked
from eop_py.system.errors import EopError
from eop_py.system.files import replacing

ScaffoldKind = Literal["eda", "pipeline", "knowledge", "neighbours", "reader"]

_TEMPLATES = Path(__file__).with_name("templates")


def write_plugin(name: str, kind: ScaffoldKind, parent: Path, *, force: bool = False) -> Path:
    """Write a plugin package in `parent`, and return its folder."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([_-][A-Za-z0-9]+)*", name):
        raise EopError(
            f"'{name}' cannot name a package. Use letters, digits, _ and -, as in my_eda."
        )
    if name in registry.names(kind):
        raise EopError(f"The {kind} '{name}' is installed already. Choose another name.")
    folder = parent / name
    with locked(folder):
        if not folder.exists():
            with replacing(folder) as draft:
                for file, content in _files(name, kind):
                    (draft / file).parent.mkdir(parents=True, exist_ok=True)
                    (draft / file).write_text(content, encoding="utf-8")
        elif force and folder.is_dir():
            for file, content in _files(name, kind):
                with Output(folder / file, "a plugin's skeleton", force=True) as output:
                    output.write_text(content)
        else:  # Users edit skeletons, so even an earlier skeleton is never replaced.
            raise EopError(f"{folder} exists already. Choose another name, or move it.")
    return folder


def _files(name: str, kind: ScaffoldKind) -> Iterator[tuple[str, str]]:
    words = re.split("[_-]", name.lower())
    # The prefix and suffix keep the name from shadowing anything that the package imports.
    module = "_".join(["eop", *words, kind])
    values = {
        "name": name,
        "kind": kind,
        "module": module,
        "package": module.replace("_", "-"),
        "cls": "".join(word.title() for word in [*words, kind]),
        "suffix": f".{name.lower()}-pairs",
    }
    places = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        "hook.py": f"{module}/__init__.py",
        f"{kind}/component.py": f"{module}/component.py",
        f"{kind}/config.yaml": f"{name}.yaml",
        f"{kind}/test.py": f"tests/test_{module}.py",
    }
    for template, file in places.items():
        text = (_TEMPLATES / f"{template}.in").read_text(encoding="utf-8")
        yield file, Template(text).substitute(values)
    for split in ("train", "test") if kind == "reader" else ():
        pairs = read_pairs(f"sample:{split}")
        lines = (f"{pair.text} => {pair.hypothesis} => {pair.label}\n" for pair in pairs)
        yield f"data/{split}{values['suffix']}", "".join(lines)
