"""Everything that a user or a plugin may import says what it is."""

import importlib
import inspect
import pkgutil
import runpy
from functools import cached_property
from pathlib import Path

import eop_py
import eop_py.testing
import eop_py.toolkit


def public_objects():
    yield from (getattr(eop_py, name) for name in eop_py.__all__)
    found = pkgutil.iter_modules(eop_py.toolkit.__path__, "eop_py.toolkit.")
    for module in [eop_py.testing, *(importlib.import_module(each.name) for each in found)]:
        for name, value in vars(module).items():
            own = getattr(value, "__module__", "").startswith(module.__name__)
            if own and not name.startswith("_"):
                yield value


def test_every_public_class_method_and_function_has_a_docstring():
    kinds = (property, cached_property, classmethod, staticmethod)
    docstrings = {}
    for value in public_objects():
        if inspect.isfunction(value) or inspect.isclass(value):
            # A dataclass or a named tuple without a docstring gets its signature as one.
            made_up = (value.__doc__ or "").startswith(f"{value.__name__}(")
            docstrings[value.__name__] = None if made_up else value.__doc__
        for name, member in vars(value).items() if inspect.isclass(value) else ():
            if not name.startswith("_") and (inspect.isfunction(member) or type(member) in kinds):
                docstrings[f"{value.__name__}.{name}"] = member.__doc__
    assert len(docstrings) > 200
    assert [name for name, docstring in docstrings.items() if not docstring] == []


def test_the_api_reference_has_every_public_class_and_function():
    reference = runpy.run_path(Path(__file__).parents[1] / "docs/generate_api.py")["reference"]()
    names = {v.__name__ for v in public_objects() if inspect.isfunction(v) or inspect.isclass(v)}
    assert [name for name in {*names, *eop_py.__all__} if f"### `{name}`" not in reference] == []
