"""Names and finds spaCy's published models, without importing spaCy."""

import importlib.util
import re
from importlib import metadata
from pathlib import Path

from eop_py.system.downloads.resource import Resource
from eop_py.system.downloads.sources import CondaPackage

_NEWS_LANGUAGES = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"


def model_name(language: str, size: str) -> str | None:
    """Return the name of the language's model of size "sm", "md" or "lg", or None for none."""
    if language in ("en", "zh"):
        return f"{language}_core_web_{size}"
    return f"{language}_core_news_{size}" if language in _NEWS_LANGUAGES.split() else None


def model_language(name: str) -> str | None:
    """Return the language that a model's name or code begins with, or None if it suits any."""
    language = name.partition("_")[0]
    return None if language == "xx" or len(language) > 3 else language


def default_version() -> str:
    """Return the version of the models that were released for the installed spaCy."""
    return re.sub(r"^(\d+\.\d+).*", r"\1.0", metadata.version("spacy"))


def installed_model(name: str, version: str | None) -> Path | None:
    """Return the data folder of a model that is installed as a package, or None."""
    spec = importlib.util.find_spec(name)
    for package in (spec.submodule_search_locations or []) if spec else []:
        for meta in sorted(Path(package).glob(f"{name}-{version or '*'}/meta.json")):
            return meta.parent
    return None


def download(name: str, version: str) -> Resource:
    """Return the download of a model's data folder."""
    inside = f"site-packages/{name}/{name}-{version}"
    return Resource(
        f"{name}-{version}",
        f"a spaCy model by Explosion; its licence is at https://spacy.io/models/{name[:2]}",
        {},
        (CondaPackage(f"spacy-model-{name}", version, inside),),
    )
