"""The types of the options that choose a checkpoint and a device."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from eop_py.contracts.options import Origin, UserPath
from eop_py.system.errors import EopError


def _name_or_folder(written: Any, info: ValidationInfo) -> str | Path:
    if not isinstance(written, str | Path):
        raise EopError(f"expected a checkpoint's name or folder, not {written!r}")
    folder = Origin.of(info).resolve(written)
    if folder.is_dir():
        return folder
    if isinstance(written, str) and re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", written):
        return str(written)
    raise EopError(
        f"{folder} is not a folder, and '{written}' is not a Hugging Face name such as "
        "cross-encoder/nli-deberta-v3-xsmall. Paths in a config are relative to that file."
    )


NameOrFolder = Annotated[str | UserPath, BeforeValidator(_name_or_folder)]
"""A name on the Hugging Face Hub, or a folder, of which a saved model keeps a copy."""
Revision = Annotated[str, Field(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]
"""A branch, tag or commit."""
Device = Annotated[str, Field(pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")]
"""A device for `Hardware.choose`."""
