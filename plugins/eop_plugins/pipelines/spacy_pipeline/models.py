"""Finds a spaCy model and reads its description, without importing spaCy."""

import importlib.util
import json
import re
from importlib import metadata
from pathlib import Path
from typing import Any

from eop_py import CondaPackage, EopError, Resource

_NEWS_LANGUAGES = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"


def default_model(language: str) -> str:
    if language in ("en", "zh"):
        return f"{language}_core_web_sm"
    if language in _NEWS_LANGUAGES.split():
        return f"{language}_core_news_sm"
    raise EopError(f"spaCy has no model for '{language}'. Set pipeline.path, or use stanza.")


def default_version() -> str:
    """spaCy's models are released for each minor version of the library."""
    return re.sub(r"^(\d+\.\d+).*", r"\1.0", metadata.version("spacy"))


def installed_model(name: str, version: str | None) -> Path | None:
    """The data folder of a model that is installed as a package."""
    spec = importlib.util.find_spec(name)
    for package in (spec.submodule_search_locations or []) if spec else []:
        for meta in sorted(Path(package).glob(f"{name}-{version or '*'}/meta.json")):
            return meta.parent
    return None


def download(name: str, version: str) -> Resource:
    inside = f"site-packages/{name}/{name}-{version}"
    return Resource(
        f"{name}-{version}",
        f"a spaCy model by Explosion; its licence is at https://spacy.io/models/{name[:2]}",
        {},
        (CondaPackage(f"spacy-model-{name}", version, inside),),
    )


def read_meta(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "meta.json").read_bytes()))
    except (OSError, ValueError) as error:
        raise EopError(f"{folder} is not a spaCy model's folder: {error}") from error


def scheme_of(meta: dict[str, Any]) -> str:
    labels = set(meta.get("labels", {}).get("parser", ()))
    return "tiger" if "sb" in labels else "clearnlp" if labels & {"dobj", "pobj"} else "ud"
