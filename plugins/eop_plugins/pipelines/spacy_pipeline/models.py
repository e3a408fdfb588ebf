"""Reads a spaCy model's description, without importing spaCy."""

import json
from pathlib import Path
from typing import Any

from eop_py import EopError


def read_meta(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "meta.json").read_bytes()))
    except (OSError, ValueError) as error:
        raise EopError(f"{folder} is not a spaCy model's folder: {error}") from error


def scheme_of(meta: dict[str, Any]) -> str:
    labels = set(meta.get("labels", {}).get("parser", ()))
    return "tiger" if "sb" in labels else "clearnlp" if labels & {"dobj", "pobj"} else "ud"
