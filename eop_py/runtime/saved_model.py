"""A saved model: a folder with a manifest, the resolved config and the EDA's state."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from eop_py import __version__
from eop_py.config.loading import read_values, validate
from eop_py.config.model import Config
from eop_py.config.yaml_format import dump_yaml
from eop_py.contracts.eda import EDA
from eop_py.contracts.options import Origin
from eop_py.contracts.pipeline import Pipeline
from eop_py.io.writing.outputs import locked, refusal
from eop_py.system.downloads.resource import Resource
from eop_py.system.errors import EopError
from eop_py.system.files import checksums, expanded, keep_permissions, replacing

FORMAT = 1
MANIFEST = "manifest.json"
_LIBRARIES = ("numpy", "scikit-learn", "spacy", "stanza", "torch", "transformers")


def library_versions() -> dict[str, str]:
    versions = {"eop-py": __version__}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return versions


def check_replaceable(folder: Path, *, force: bool = False) -> None:
    """Refuse a place where saving would delete anything but an earlier model.

    `force` gives up files that were added to a model, but never a folder that is no model.
    """
    if not folder.exists():
        return
    if not folder.is_dir():
        raise EopError(f"{folder} is a file, and a model is a folder. Choose another place.")
    known = set(_listed_files(folder))
    if known and force:
        return
    for file in folder.rglob("*"):
        if file.is_dir() or file in known or file.name == ".DS_Store":
            continue
        why = f"would delete {file.relative_to(folder)}, which is not part of a saved model"
        if known:
            raise refusal(f"Saving to {folder} {why}")
        raise EopError(f"Saving to {folder} {why}. Move it, or choose another folder.")


def model_files(folder: Path) -> list[Path]:
    """The files that the model's manifest lists, and the manifest. Nothing if it is no model."""
    return _listed_files(_model_folder(folder))


def _listed_files(folder: Path) -> list[Path]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if "eop-py" in manifest["libraries"]:
            return [folder / name for name in (MANIFEST, *manifest["files"])]
    return []


def _model_folder(given: Path) -> Path:
    """A run's folder stands for the model in it."""
    folder = expanded(given)
    is_run = not (folder / MANIFEST).is_file() and (folder / "model" / MANIFEST).is_file()
    return folder / "model" if is_run else folder


def pinned_values(config: Config, pipeline: Pipeline | None, **dumping: Any) -> dict[str, Any]:
    """The config with the parser's version filled in, less its data and an unused pipeline."""
    if not pipeline:
        return config.model_dump(exclude={"data", "pipeline"}, **dumping)
    pinned = replace(config.pipeline, options=pipeline.pinned())
    return config.model_copy(update={"pipeline": pinned}).model_dump(exclude={"data"}, **dumping)


def save(
    folder: Path,
    config: Config,
    pipeline: Pipeline | None,
    eda: EDA,
    resources: Sequence[Resource],
    *,
    force: bool = False,
) -> None:
    with locked(folder), replacing(folder) as draft:
        check_replaceable(folder, force=force)
        eda.save_with_labels(draft / "eda")
        values = pinned_values(config, pipeline, mode="json", context=draft)
        (draft / "config.yaml").write_text(dump_yaml(values), encoding="utf-8")
        manifest = {
            "format": FORMAT,
            "labels": eda.labels,
            "libraries": library_versions(),
            "resources": {
                resource.name: resource.checksum for resource in resources if resource.files
            },
            "files": checksums(draft),
        }
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
        check_replaceable(folder, force=force)  # Again, since a large model takes a while.
        keep_permissions(folder, draft)


class SavedModel:
    """A model's folder, checked as something that a stranger may have written."""

    def __init__(self, folder: Path) -> None:
        folder = _model_folder(folder)
        if not (folder / MANIFEST).is_file():
            raise EopError(f"{folder} is not a saved model: it has no {MANIFEST}.")
        self.folder = folder
        with self._reading():
            if link := next((file for file in folder.rglob("*") if file.is_symlink()), None):
                raise ValueError(f"{link} is a link, which could lead out of the folder")
            self.manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
            if self.manifest["format"] != FORMAT:
                raise EopError(
                    f"it has format {self.manifest['format']}, and eop-py {__version__} reads "
                    f"format {FORMAT}. Upgrade eop-py"
                )
            found = checksums(folder)
            for name, expected in self.manifest["files"].items():
                if found.get(name) != expected:
                    raise ValueError(f"{name} is missing or has changed")

    def config(self, trust_code: bool) -> Config:
        file = self.folder / "config.yaml"
        origin = Origin(self.folder, confined=True, trust_code=trust_code)
        return validate(read_values(file), origin, str(file))

    def load_state(self, eda: EDA, resources: Callable[[], Sequence[Resource]]) -> None:
        """Load what the EDA learnt, and check that it has the resources it was trained with."""
        with self._reading():
            eda.load_with_labels(self.folder / "eda")
            available = {resource.name: resource.checksum for resource in resources()}
            for name, recorded in self.manifest["resources"].items():
                if available.get(name) != recorded:
                    raise EopError(f"it was trained with a version of {name} that is not on offer")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except EopError as error:
            raise EopError(f"Cannot open the model {self.folder}: {error}") from error
        except _DAMAGE as error:
            raise EopError(
                f"The model {self.folder} is damaged: {error}. Restore it, or train it again."
            ) from error


_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, EOFError, BadZipFile)
