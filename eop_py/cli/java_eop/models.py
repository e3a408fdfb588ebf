"""Finds the model of an earlier `-train`. The EOP kept it at a place that the config named."""

import hashlib
import json
import logging
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from eop_py.config.eop_dialect.edit_distance import stored_threshold
from eop_py.config.loading import is_xml
from eop_py.config.model import Config
from eop_py.runtime.recognizer import Recognizer, load
from eop_py.runtime.saved_model import MANIFEST
from eop_py.system.errors import EopError
from eop_py.system.files import cache_folder, checksum, replacing

log = logging.getLogger(__name__)


def remember(file: Path, model: Path) -> None:
    with replacing(_note(file)) as draft:
        draft.write_text(json.dumps([str(model.resolve()), checksum(model / MANIFEST)]))


def trained(file: Path, config: Config, usual: Path) -> Recognizer:
    """The model in its usual place, or else the one that this config file trained last."""
    latest = _remembered(file)
    found = [place for place in (usual.resolve(), latest) if place and place.is_dir()]
    for place in found:
        # A model that this user trained from this file names only the code that the file did.
        recognizer = load(place, trust_code=place == latest)
        if _settings(recognizer.config) == _settings(config):
            log.info("Using the model %s", place)
            return recognizer
    if found:
        raise EopError(
            f"{found[0]} was trained with other settings than {file} has now. Add -train."
        )
    is_edit_distance = config.eda.type == "edit_distance" and is_xml(file)
    if is_edit_distance and (threshold := stored_threshold(file)) is not None:
        log.warning("No model was trained here, so the config's threshold is used: %g", threshold)
        options = config.eda.options.model_copy(update={"threshold": threshold})
        return Recognizer(config.model_copy(update={"eda": replace(config.eda, options=options)}))
    raise EopError(f"{file} has no trained model yet. Add -train -trainFile FILE, or -model DIR.")


def _remembered(file: Path) -> Path | None:
    """None too if the model has since been moved or replaced."""
    with suppress(OSError, ValueError, TypeError):
        folder, manifest = json.loads(_note(file).read_bytes())
        if checksum(Path(folder, MANIFEST)) == manifest:
            return Path(folder)
    return None


def _note(file: Path) -> Path:
    return cache_folder() / "runner" / hashlib.sha256(os.fsencode(file.resolve())).hexdigest()


def _settings(config: Config) -> str:
    """What decides the results. A model has its own copies of files, and a pinned pipeline."""
    values: dict[str, Any] = config.model_dump(exclude={"data", "pipeline"})
    return json.dumps(
        values, default=lambda value: checksum(value) if isinstance(value, Path) else repr(value)
    )
