"""Hashes a class's source code, so that cached results are not reused after it changes."""

import ast
import hashlib
import inspect
import secrets
import site
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import eop_py

_STARTED = time.time()
_OUR_ROOT = Path(eop_py.__file__).parent.parent


@cache
def code_checksum(kind: type) -> str:
    """Return a hash of the files that define `kind` and its bases, and of their local imports.

    The files may differ from the running code in a notebook, or after an edit during this run. The
    result is then random, so that nothing is shared with other runs.
    """
    sources: dict[str, bytes] = {}
    pending = []
    for base in kind.__mro__:
        if base.__module__.partition(".")[0] in ("eop_py", "abc", "builtins", "typing"):
            continue
        file = Path(getattr(inspect.getmodule(base), "__file__", None) or "")
        if not file.is_file():
            return secrets.token_hex()
        pending.append((base.__module__, file))
    while pending:
        name, file = pending.pop()
        if name not in sources:
            if _STARTED < file.stat().st_mtime <= time.time():
                return secrets.token_hex()
            sources[name] = file.read_bytes()
            pending += _own_imports(name, file, sources[name])
    return hashlib.sha256(repr((kind.__qualname__, sorted(sources.items()))).encode()).hexdigest()


def _own_imports(name: str, file: Path, source: bytes) -> Iterator[tuple[str, Path]]:
    """Yield the modules that this one imports from its own package or folder, or the toolkit."""
    is_package = file.stem == "__init__"
    root = file.absolute().parents[min(name.count(".") + is_package, len(file.parents) - 1)]
    is_installed = str(root) in (*site.getsitepackages(), site.getusersitepackages())
    for imported in _imports(source, name if is_package else name.rpartition(".")[0]):
        parts = imported.split(".")
        if parts[0] == "eop_py":
            if parts[1:2] == ["toolkit"]:
                yield from _located(imported, _OUR_ROOT)
        elif parts[0] == name.partition(".")[0] or not is_installed:
            yield from _located(imported, root)


def _located(module: str, root: Path) -> Iterator[tuple[str, Path]]:
    place = root.joinpath(*module.split("."))
    files = (place / "__init__.py", place.with_name(f"{place.name}.py"))
    return ((module, file) for file in files if file.is_file())


def _imports(source: bytes, package: str) -> Iterator[str]:
    """Yield every name that may be an imported module, including imports inside functions."""
    # A compiled module has no source, and a script has no package for a relative import.
    with suppress(SyntaxError, ValueError, ImportError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield module
                yield from (f"{module}.{alias.name}" for alias in node.names)
