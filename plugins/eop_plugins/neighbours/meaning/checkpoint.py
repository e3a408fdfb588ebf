"""A checkpoint with the files in which sentence-transformers says how to use it."""

import json
import re
from functools import cached_property
from typing import NamedTuple

from eop_py import EopError
from eop_py.toolkit.neural.checkpoint import Checkpoint

_MODULE_FILES = {"Pooling": ["config.json"], "Dense": ["config.json", "model.safetensors"]}


class Module(NamedTuple):
    """One step from a text to its vector."""

    kind: str
    folder: str


class SentenceCheckpoint(Checkpoint):
    downloaded = (
        *Checkpoint.downloaded,
        "modules.json",
        "sentence_*_config.json",
        "config_sentence_transformers.json",
        "*_Pooling/config.json",
        "*_Dense/config.json",
        "*_Dense/model.safetensors",
    )

    def lacking(self) -> str | None:
        if lacking := super().lacking():
            return lacking
        if not (self.folder / "modules.json").is_file():
            return (
                "modules.json, so it is no sentence encoder. Choose a sentence-transformers model"
            )
        needed = (
            f"{module.folder}/{name}"
            for module in self.modules
            for name in _MODULE_FILES.get(module.kind, ())
        )
        return next((name for name in needed if not (self.folder / name).is_file()), None)

    @cached_property
    def modules(self) -> list[Module]:
        """The steps after the network. Their classes are only names here: none is imported."""
        with self.reading():
            listed = json.loads((self.folder / "modules.json").read_bytes())
            modules = [Module(each["type"].rpartition(".")[2], each["path"]) for each in listed]
            kinds = " ".join(module.kind for module in modules)
            if not (
                re.fullmatch("Transformer Pooling( Dense| Normalize)*", kinds)
                and all(each["type"].startswith("sentence_transformers.") for each in listed)
                and not modules[0].folder
                and all(re.fullmatch(r"[\w-]+", module.folder) for module in modules[1:])
            ):
                found = ", ".join(f"{each['type']} in '{each['path']}'" for each in listed)
                raise EopError(
                    f"The checkpoint {self.name} has the modules {found}. eop-py runs a "
                    "Transformer in the checkpoint's own folder, then Pooling and any Dense or "
                    "Normalize, each in a subfolder. Choose another."
                )
        return modules[1:]

    @property
    def longest(self) -> int:
        """The most tokens that it reads at once, special ones included."""
        declared = self._text_settings.get("max_seq_length")
        usual = self.tokenizer_config.get("model_max_length")
        return int(min(declared or usual or self.limit, self.limit))

    @property
    def lower_case(self) -> bool:
        return bool(self._text_settings.get("do_lower_case"))

    @property
    def prompt(self) -> str:
        settings = self.settings("config_sentence_transformers.json")
        name = settings.get("default_prompt_name")
        return str(settings["prompts"][name]) if name else ""

    @cached_property
    def _text_settings(self) -> dict[str, int]:
        # Older checkpoints name this file after their architecture.
        file = min(self.folder.glob("sentence_*_config.json"), default=None)
        return self.settings(file.name) if file else {}
