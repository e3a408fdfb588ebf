"""A run's folder. Its results are replaced together, and the user's own files are kept."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from os.path import lexists
from pathlib import Path
from typing import Any

from eop_py.io.writing import PREDICTIONS as PREDICTION_RECORDS
from eop_py.io.writing import record_writer
from eop_py.io.writing.outputs import Inputs, locked, refusal, refuse_inputs
from eop_py.report.results import Results
from eop_py.runtime.saved_model import MANIFEST, check_replaceable
from eop_py.system.errors import EopError
from eop_py.system.files import checksum, keep_permissions, remove

RECORD = "run.json"
MODEL = "model"
PAIRS = "test-pairs.jsonl"
PREDICTIONS = "predictions.jsonl"
METRICS = "metrics.json"
REPORT = "report.html"
_FILES = (PAIRS, PREDICTIONS, METRICS, REPORT)


@contextmanager
def drafting(folder: Path, *, force: bool = False, inputs: Inputs = ()) -> Iterator[Path]:
    """Yield an empty folder. If the block succeeds, its contents replace the run in `folder`."""
    _check_place(folder, inputs)
    created = not folder.exists()
    try:
        # The lock is inside the folder, since the one above it may not be writable.
        with locked(folder, folder / ".run.lock"):
            _check_replaceable(folder, force)
            with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as draft:
                yield Path(draft)
                _check_replaceable(folder, force)
                for entry in Path(draft).iterdir():
                    keep_permissions(folder / entry.name, entry)
                _swap(Path(draft), folder)
    finally:
        if created:
            with suppress(OSError):  # It is not empty.
                folder.rmdir()


def write_results(draft: Path, results: Results, scores: dict[str, Any], report: str) -> None:
    """Write the predictions, scores and report, and then run.json, which lists them."""
    if results.pairs:
        with record_writer(draft / PREDICTIONS, PREDICTION_RECORDS) as write:
            for decision in results.decisions:
                write(decision.to_dict())
        with (draft / PAIRS).open("w", encoding="utf-8") as file:
            for pair, decision in zip(results.pairs, results.decisions, strict=True):
                row = {"text": pair.text, "hypothesis": pair.hypothesis, "label": pair.label}
                print(json.dumps({"id": decision.id} | row), file=file)
    if results.metrics:
        (draft / METRICS).write_text(json.dumps(scores, indent=2), encoding="utf-8")
    (draft / REPORT).write_text(report, encoding="utf-8", errors="backslashreplace")
    record = {
        "eop_run": {entry.name: checksum(entry) for entry in sorted(draft.iterdir())},
        "signature": asdict(results.signature),
    }
    (draft / RECORD).write_text(json.dumps(record, indent=2), encoding="utf-8")


def recorded(folder: Path) -> dict[str, str] | None:
    """Return the checksums that the folder's run.json lists, or None if it has no run."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads((folder / RECORD).read_bytes())["eop_run"])
    return None


def _check_place(folder: Path, inputs: Inputs) -> None:
    if folder.exists() and not folder.is_dir():
        raise EopError(f"{folder} is a file, and a run needs a folder. Choose another --output.")
    if (folder / MANIFEST).exists() and (folder / "eda").is_dir():
        raise EopError(
            f"{folder} is a saved model, and a run writes its model to {MODEL}/ inside --output. "
            "Give the folder above it, or another."
        )
    for name in (*_FILES, MODEL, RECORD):
        refuse_inputs(folder / name, inputs)


def _check_replaceable(folder: Path, force: bool) -> None:
    written = recorded(folder) or {}
    for name in (*_FILES, MODEL, RECORD):
        path = folder / name
        if path.is_symlink():
            ours = False
        elif name == MODEL:  # The checksum is not tested, so that a damaged model can be retrained.
            check_replaceable(path, force=force)
            ours = not path.exists() or name in written or not any(path.iterdir())
        elif path.is_dir():
            raise EopError(f"{path} is a folder. Move it, or choose another --output.")
        elif name == RECORD:
            ours = not path.exists() or bool(written)
        else:
            ours = not path.exists() or written.get(name) == checksum(path)
        if not (ours or force):
            raise refusal(
                f"This run would replace {path}, which no earlier run wrote, or which has been "
                "changed since"
            )


def _swap(draft: Path, folder: Path) -> None:
    """Move the earlier run's files out, and the new run's files in.

    run.json is moved out last and moved in first. So if the process is killed midway, run.json
    still lists every result that is in the folder.
    """
    earlier = Path(tempfile.mkdtemp(prefix=".earlier-", dir=folder))
    names = (*_FILES, MODEL, RECORD)
    moves = [(folder / name, earlier / name) for name in names if lexists(folder / name)]
    moves += [(draft / name, folder / name) for name in reversed(names) if (draft / name).exists()]
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        earlier.rmdir()
        raise
    remove(earlier)
