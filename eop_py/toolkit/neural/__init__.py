"""What the components that run a Hugging Face checkpoint share. It needs the extra `neural`.

`options`, `inputs` and `checkpoint` are quick to import. `hardware` and `batching` import PyTorch,
and `built_in` imports transformers, so import those only when there is text to read.
"""

from importlib.util import find_spec


def require_libraries() -> None:
    """Raise `ModuleNotFoundError` if PyTorch or transformers is missing, and import neither."""
    for library in ("torch", "transformers"):
        if not find_spec(library):
            raise ModuleNotFoundError(f"No module named '{library}'", name=library)
