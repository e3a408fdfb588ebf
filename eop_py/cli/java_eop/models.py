"""Finds the model of an earlier `-train`, since the EOP's `-test` does not name one."""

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
    with replacing(_record_file(file)) as draft:
        draft.write_text(json.dumps([str(model.resolve()), checksum(model / MANIFEST)]))


def trained(file: Path, config: Config, usual: Path) -> Recognizer:
    """Load the model from its usual place, or else the last one trained from this config file."""
    latest = _remembered(file)
    found = [place for place in (usual.resolve(), latest) if place and place.is_dir()]
    for place in found:
        # This user trained the latest model from this file, so its code is trusted.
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
    """Return the last model trained from this file, unless it has been moved or replaced."""
    with suppress(OSError, ValueError, TypeError):
        folder, manifest = json.loads(_record_file(file).read_bytes())
        if checksum(Path(folder, MANIFEST)) == manifest:
            return Path(folder)
    return None


def _record_file(file: Path) -> Path:
    return cache_folder() / "runner" / hashlib.sha256(os.fsencode(file.resolve())).hexdigest()


def _settings(config: Config) -> str:
    """Return the settings that affect results, in a form that compares equal after saving.

    A saved model has its own copies of files and a pinned pipeline, so files are compared by
    checksum, and the pipeline is left out.
    """
    values: dict[str, Any] = config.model_dump(exclude={"data", "pipeline"})
    return json.dumps(
        values, default=lambda value: checksum(value) if isinstance(value, Path) else repr(value)
    )
