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
from typing import TYPE_CHECKING, Any, Self

from huggingface_hub import try_to_load_from_cache
from tokenizers import Tokenizer

from eop_py import THREE_WAY, TWO_WAY, EopError, Label

if TYPE_CHECKING:
    from torch import Tensor

log = logging.getLogger(__name__)

Weights = dict[str, "Tensor"]

_VOCABULARIES = ("vocab.txt", "vocab.json", "merges.txt", "*.model")
_DOWNLOADED = ("config.json", "model*.safetensors", "*token*.json", *_VOCABULARIES)
# transformers takes these settings as the names of code to fetch, or of other files to open. It
# would also make up `num_labels` names, however many that is.
_UNSAFE_SETTING = re.compile(
    r"^_|_files?$|implementation|auto_map|quantization|transformers_weights|init_inputs|num_labels"
)
_SPELLINGS = {
    "entail(ment|s|ed)?|supports?": Label.ENTAILMENT,
    "contradict(ion|s|ory)?|refutes?": Label.CONTRADICTION,
    "neutral|not.enough.info": Label.NEUTRAL,
    "no[tn]?.?entail(ment|ed)?": Label.NON_ENTAILMENT,
}


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path
    commit: str | None = None
    """None for a folder of the user's own."""

    @classmethod
    def find(cls, source: str | Path, revision: str) -> Self:
        """The network is used only if the files are not in the Hugging Face cache."""
        if isinstance(source, Path):
            found = cls(str(source), source)
        else:
            folder = _cached(source, revision) or _download(source, revision)
            found = cls(source, folder, folder.name)
        if lacking := _lacking(found.folder):
            raise EopError(f"The checkpoint {found.name} has no {lacking}.")
        return found

    @cached_property
    def stamp(self) -> str:
        """Tells these files from others, and from what the folder held at another time."""
        files = sorted(file for file in self.folder.iterdir() if file.is_file())
        return repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])

    @cached_property
    def config(self) -> dict[str, Any]:
        with self.reading():
            return _settings(self.folder / "config.json")

    @cached_property
    def tokenizer_config(self) -> dict[str, Any]:
        file = self.folder / "tokenizer_config.json"
        with self.reading():
            return _settings(file) if file.is_file() else {}

    @cached_property
    def output_names(self) -> list[str]:
        with self.reading():
            named = self.config.get("id2label") or {"0": "LABEL_0", "1": "LABEL_1"}
            return [str(named[str(output)]) for output in range(len(named))]

    @property
    def limit(self) -> int:
        """The most tokens in an input. RoBERTa counts two positions that no token can take."""
        positions = self.config.get("max_position_embeddings") or self.config.get("n_positions")
        return int(positions if positions and positions > 0 else 512) - 2

    def labels(self, given: Sequence[Label] | None) -> tuple[Label, ...]:
        """What each output means. A single output is given a second: see `with_opposite`."""
        names = self.output_names
        labels = [_label(name) for name in names] if given is None else list(given)
        one_each = len(names) == len(labels) == len(set(labels))
        if len(labels) == 1:
            labels += [label for label in TWO_WAY if label not in labels]
        complete = set(labels) in (set(THREE_WAY), set(TWO_WAY), {Label.ENTAILMENT, Label.NEUTRAL})
        if complete and one_each:
            return tuple(Label(label) for label in labels if label)
        if len(names) == 1:
            raise EopError(
                f"The checkpoint {self.name} has one output, {names[0]}. Set the option 'labels' "
                "to [entailment] if a high score means that the text supports the hypothesis, or "
                "to [non_entailment] if it means the opposite. Its model card should say."
            )
        raise EopError(
            f"The checkpoint {self.name} calls its outputs {', '.join(names)}. Set the option "
            "'labels' to what each means, in that order, such as [entailment, neutral, "
            "contradiction] or [non_entailment, entailment]. Its model card should say."
        )

    def weights(self, replacement: Path | None = None) -> Weights:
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
        """Blames the checkpoint. The libraries that read one raise even a bare Exception."""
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


def _label(name: str) -> Label | None:
    spelt = (label for form, label in _SPELLINGS.items() if re.fullmatch(form, name.lower()))
    return next(spelt, None)


def _weight_files(folder: Path) -> list[Path]:
    """A shard index is not read, since it could name a pickle or a file elsewhere."""
    shards = sorted(folder.glob("model-*-of-*.safetensors"))
    if shards and shards[0].stem.endswith(f"-of-{len(shards):05}"):
        return shards
    return [file for file in [folder / "model.safetensors"] if file.is_file()]


def _lacking(folder: Path) -> str | None:
    if not (folder / "config.json").is_file():
        return "config.json"
    if not _weight_files(folder):
        return (
            "model.safetensors. Pickled weights are never opened: if you trust them, load them "
            "with transformers, call save_pretrained(FOLDER), and name that folder"
        )
    if not any(any(folder.glob(name)) for name in ("tokenizer.json", *_VOCABULARIES)):
        return "tokenizer.json. Save its tokenizer into the same folder"
    return None


def _cached(name: str, revision: str) -> Path | None:
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if isinstance(config, str) and not _lacking(Path(config).parent):
        return Path(config).parent
    return None


def _download(name: str, revision: str) -> Path:
    from huggingface_hub import snapshot_download

    log.info("Downloading %s from the Hugging Face Hub.", name)
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(_DOWNLOADED)))
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise EopError(
            f"Cannot download the checkpoint {name} at revision {revision}: {reason} "
            "Check the name and the connection, or set 'checkpoint' to a folder that holds it."
        ) from error
