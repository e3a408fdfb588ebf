"""Writes api.md from the signatures and docstrings: python docs/generate_api.py"""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import griffe

PAGE = Path(__file__).with_name("api.md")
ROOT = Path(__file__).parents[1]
LAYERS = {
    "runtime": "Deciding pairs",
    "checking": "Checking answers",
    "classifying": "Classifying texts",
    "graphs": "Entailment graphs",
    "experiments": "scikit-learn",
    "io": "Reading and writing pairs",
    "config": "Configs",
    "core": "Pairs, decisions and analyses",
    "contracts": "Contracts for plugins",
    "system": "Errors, downloads and files",
}
"""The names of `eop_py` are grouped by the layer that defines them."""
LONGEST_VALUE = 60

Section = tuple[str, str, list[griffe.Object]]
"""A title, an introduction and the objects."""


def docstring(item: griffe.Object) -> str:
    return item.docstring.value if item.docstring else ""


def parameters(function: griffe.Function) -> str:
    """Return the parameters and the return type as in the source, without `self` or `cls`."""
    return re.sub(r"^\((self|cls)\b(, )?", "(", function.signature(name="_")[1:])


def signature(item: griffe.Object) -> str:
    if item.is_function and "property" not in item.labels:
        return item.name + parameters(item)
    if item.is_class:
        bases = ", ".join(map(str, item.bases))
        return f"class {item.name}({bases})" if bases else f"class {item.name}"
    annotation = f": {item.annotation}" if item.annotation else ""
    is_default = not item.labels.isdisjoint({"module-attribute", "class-attribute"})
    shown = is_default and item.value is not None and len(str(item.value)) <= LONGEST_VALUE
    return item.name + annotation + (f" = {item.value}" if shown else "")


def code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def member_entry(member: griffe.Object) -> str:
    kinds = sorted(member.labels & {"abstractmethod", "classmethod", "property", "staticmethod"})
    note = f" ({', '.join(kinds).replace('abstractmethod', 'abstract')})" if kinds else ""
    described = f"\\\n{textwrap.indent(docstring(member), '  ')}" if member.docstring else ""
    return f"- {code(signature(member))}{note}{described}"


def members(owner: griffe.Class, public: set[str]) -> dict[str, str]:
    """The constructor, the fields and the methods, with those of bases that are not public."""
    found = {}
    constructor = owner.members.get("__init__")
    # A dataclass's generated constructor has no line number. It is left out: it repeats the fields.
    if constructor and constructor.lineno:
        found["__init__"] = (
            f"- {code(owner.name + parameters(constructor).removesuffix(' -> None'))}"
        )
    for name, member in owner.members.items():
        # An attribute that the constructor sets counts only if it has a docstring.
        is_field = member.is_attribute and not (
            constructor and constructor.lineno < member.lineno <= constructor.endlineno
        )
        if not name.startswith("_") and (member.docstring or is_field):
            found[name] = member_entry(member)
    for base in owner.resolved_bases:
        if base.path not in public:
            found |= {
                k: v for k, v in members(base, public).items() if k not in {*found, "__init__"}
            }
    return found


def entry(item: griffe.Object, public: set[str]) -> Iterator[str]:
    yield f"### `{item.name}`"
    yield code(signature(item))
    yield docstring(item)
    if item.is_class:
        yield "\n".join(members(item, public).values())


def defined(module: griffe.Module, path: str) -> griffe.Object:
    """The object at a dotted `path` of the module's package, past any re-exports."""
    item = module.modules_collection[path]
    return item.final_target if item.is_alias else item


def module_sections(module: griffe.Module) -> Iterator[Section]:
    """Yield the module's section. If it has no `__all__`, yield its submodules' sections too."""
    own = [name for name, member in module.members.items() if member.is_public]
    names = module.exports or [name for name in own if name not in module.modules]
    public = [defined(module, module.imports.get(name, f"{module.path}.{name}")) for name in names]
    if described := [item for item in public if item.docstring or module.exports]:
        yield f"`{module.path}`", docstring(module), described
    if not module.exports:
        for name in sorted(module.modules):
            yield from module_sections(module[name]) if not name.startswith("_") else ()


def sections() -> Iterator[Section]:
    package = griffe.load("eop_py", search_paths=[ROOT], allow_inspection=False)
    layers: dict[str, list[griffe.Object]] = {layer: [] for layer in LAYERS}
    stub_file = ROOT / "eop_py" / "__init__.pyi"
    stub = griffe.visit("eop_py", stub_file, stub_file.read_text(encoding="utf-8"))
    for path in stub.imports.values():
        layers[path.split(".")[1]].append(defined(package, path))
    for layer, items in layers.items():
        if items:
            yield f"`eop_py`: {LAYERS[layer]}", "", items
    yield from module_sections(package["testing"])
    yield from module_sections(package["toolkit"])


def anchor(title: str) -> str:
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def blocks() -> Iterator[str]:
    found = list(sections())
    public = {item.path for _, _, items in found for item in items}
    yield "# API reference"
    yield (
        "Every public name, generated from the code by `python docs/generate_api.py`.\n"
        "[Commands and the Python API](usage.md#python) shows the common ones in use."
    )
    contents = [
        f"| [{title}](#{anchor(title)}) | {', '.join(f'`{item.name}`' for item in items)} |"
        for title, _, items in found
    ]
    yield "\n".join(["| Section | Names |", "| --- | --- |", *contents])
    for title, introduction, items in found:
        yield from (f"## {title}", introduction)
        for item in items:
            yield from entry(item, public)


def reference() -> str:
    return "\n\n".join(filter(None, blocks())) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
