"""Finds a checkpoint's files and reads them as data: none can make us run code or unpickle."""

import json
import logging
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, ClassVar, Self

from huggingface_hub import try_to_load_from_cache
from tokenizers import Tokenizer

from eop_py.system.errors import EopError

if TYPE_CHECKING:
    from torch import Tensor

log = logging.getLogger(__name__)

Weights = dict[str, "Tensor"]

_VOCABULARIES = ("vocab.txt", "vocab.json", "merges.txt", "*.model")
# transformers takes these settings as the names of code to fetch, or of other files to open. It
# would also make up `num_labels` names, however many that is.
_UNSAFE_SETTING = re.compile(
    r"^_|_files?$|implementation|auto_map|quantization|transformers_weights|init_inputs|num_labels"
)


@dataclass(frozen=True)
class Checkpoint:
    """The files of a Hugging Face model. A bad file raises `EopError` when it is read."""

    name: str
    folder: Path
    commit: str | None = None
    """None for a folder of the user's own."""

    downloaded: ClassVar[tuple[str, ...]] = (
        "config.json",
        "model*.safetensors",
        "*token*.json",
        *_VOCABULARIES,
    )
    """Patterns for the files to download."""

    @classmethod
    def find(cls, source: str | Path, revision: str) -> Self:
        """Return the checkpoint in a folder, or the one of this name at `revision`.

        It is downloaded only if the Hugging Face cache lacks it. Raises `EopError` if that fails,
        or if a file is missing.
        """
        if isinstance(source, Path):
            found = cls(str(source), source)
        else:
            config = try_to_load_from_cache(source, "config.json", revision=revision)
            folder = Path(config).parent if isinstance(config, str) else None
            if not folder or cls(source, folder).lacking():
                folder = _download(source, revision, cls.downloaded)
            found = cls(source, folder, folder.name)
        if lacking := found.lacking():
            raise EopError(f"The checkpoint {found.name} has no {lacking}.")
        return found

    def lacking(self) -> str | None:
        """Return the name of a file that is needed and missing, with any advice, or None."""
        if not (self.folder / "config.json").is_file():
            return "config.json"
        if not _weight_files(self.folder):
            return (
                "model.safetensors. Pickled weights are never opened: if you trust them, load them "
                "with transformers, call save_pretrained(FOLDER), and name that folder"
            )
        if not any(any(self.folder.glob(name)) for name in ("tokenizer.json", *_VOCABULARIES)):
            return "tokenizer.json. Save its tokenizer into the same folder"
        return None

    @cached_property
    def stamp(self) -> str:
        """Tells these files from others, and from what the folder held at another time."""
        files = sorted(file for file in self.folder.iterdir() if file.is_file())
        return repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])

    def settings(self, name: str) -> dict[str, Any]:
        """Return the safe settings in its JSON file `name`, or none if it has no such file."""
        with self.reading():
            return _settings(self.folder / name) if (self.folder / name).is_file() else {}

    @cached_property
    def config(self) -> dict[str, Any]:
        """The network's settings."""
        return self.settings("config.json")

    @cached_property
    def tokenizer_config(self) -> dict[str, Any]:
        """The tokenizer's settings."""
        return self.settings("tokenizer_config.json")

    @property
    def limit(self) -> int:
        """The most tokens in an input. RoBERTa counts two positions that no token can take."""
        positions = self.config.get("max_position_embeddings") or self.config.get("n_positions")
        return int(positions if positions and positions > 0 else 512) - 2

    def weights(self, replacement: Path | None = None) -> Weights:
        """Return its tensors by name, or those of the safetensors file `replacement`."""
        from safetensors.torch import load_file

        files = [replacement] if replacement else _weight_files(self.folder)
        with self.reading():
            weights = {name: tensor for file in files for name, tensor in load_file(file).items()}
        for key, count in self.config.items():
            if (
                key.endswith(("layers", "layer"))
                and isinstance(count, int)
                and count > len(weights)
            ):
                raise EopError(f"The checkpoint {self.name} has no weights for {count:,} layers.")
        return weights

    def tokenizer(self) -> Tokenizer:
        """Return a new tokenizer, which neither truncates nor pads."""
        with self.reading():
            file = self.folder / "tokenizer.json"
            tokenizer = (
                Tokenizer.from_file(str(file)) if file.is_file() else _converted(self.folder)
            )
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # So "</s>" in a text is text.
        return tokenizer

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Report any error as an `EopError` about this checkpoint.

        The libraries that read one raise many kinds of error, even a bare `Exception`.
        """
        try:
            yield
        except (EopError, MemoryError):
            raise
        except Exception as error:
            raise EopError(f"Cannot use the checkpoint {self.name}: {error!r}") from error


def _settings(file: Path) -> dict[str, Any]:
    def safe(given: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if not _UNSAFE_SETTING.search(key)}

    return dict(json.loads(file.read_bytes(), object_hook=safe))


def _converted(folder: Path) -> Tokenizer:
    """From an older checkpoint's vocabulary. transformers sees only copies made safe."""
    from transformers import AutoTokenizer

    with TemporaryDirectory() as copies:
        for name in ("config.json", "tokenizer_config.json", "special_tokens_map.json"):
            if (folder / name).is_file():
                Path(copies, name).write_text(json.dumps(_settings(folder / name)), "utf-8")
        for pattern in ("added_tokens.json", *_VOCABULARIES):
            for file in folder.glob(pattern):
                shutil.copy(file, copies)
        return AutoTokenizer.from_pretrained(copies, trust_remote_code=False).backend_tokenizer


def _weight_files(folder: Path) -> list[Path]:
    """A shard index is not read, since it could name a pickle or a file elsewhere."""
    shards = sorted(folder.glob("model-*-of-*.safetensors"))
    if shards and shards[0].stem.endswith(f"-of-{len(shards):05}"):
        return shards
    return [file for file in [folder / "model.safetensors"] if file.is_file()]


def _download(name: str, revision: str, patterns: Sequence[str]) -> Path:
    from huggingface_hub import snapshot_download

    log.info("Downloading %s from the Hugging Face Hub.", name)
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(patterns)))
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise EopError(
            f"Cannot download the checkpoint {name} at revision {revision}: {reason} "
            "Check the name and the connection, or set 'checkpoint' to a folder that holds it."
        ) from error
