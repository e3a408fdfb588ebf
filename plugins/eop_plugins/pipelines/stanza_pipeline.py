"""The Stanza pipeline."""

import logging
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import stanza
from pydantic import Field
from stanza.resources import common as published

from eop_py import (
    Analysis,
    Context,
    EopError,
    Layer,
    Options,
    Pipeline,
    Span,
    Token,
    UserPath,
    cache_folder,
    checksum,
)
from eop_py.toolkit.constituents import project, with_heads

log = logging.getLogger(__name__)

ModelName = Literal[
    "tokenize", "mwt", "pos", "lemma", "depparse", "constituency", "ner", "pretrain"
]

_PARSER = ("tokenize", "pos", "lemma", "depparse")
_PROCESSORS = {
    Layer.SENTENCES: _PARSER[:1],
    Layer.LEMMAS: _PARSER[:3],
    Layer.DEPENDENCIES: _PARSER,
    Layer.CONSTITUENTS: _PARSER,  # the heads come from the dependencies
    Layer.ENTITIES: ("tokenize", "ner"),
}


class StanzaOptions(Options):
    package: str = Field("default", pattern=r"^[\w-]+$")
    """Which of Stanza's published model sets to use, such as `default_fast`."""
    version: str | None = Field(None, pattern=r"^\d[\w.]*$")
    """The release of the published models; by default the installed Stanza's own."""
    models: dict[ModelName, UserPath] = Field(default_factory=dict)
    """Model files of your own, by processor, in place of all the published ones."""


class StanzaPipeline(Pipeline):
    options: StanzaOptions
    multicore = True

    def __init__(self, options: StanzaOptions, context: Context) -> None:
        super().__init__(options, context)
        self._version = options.version or published.DEFAULT_RESOURCES_VERSION
        self._loaded: dict[frozenset[Layer], Any] = {}

    @property
    def provides(self) -> frozenset[Layer]:
        own = self.options.models.keys()
        return frozenset(
            layer for layer, needed in _PROCESSORS.items() if not own or own >= set(needed)
        )

    def pinned(self) -> Options:
        return self.options.model_copy(update={"version": self._version})

    def fingerprint(self) -> str:
        own = {name: checksum(file) for name, file in self.options.models.items()}
        return f"stanza {stanza.__version__} {self.options.package} {self._version} {own}"

    def analyse(self, texts: Sequence[str], layers: frozenset[Layer]) -> Iterable[Analysis]:
        if layers not in self._loaded:
            load = self._own_models if self.options.models else self._published_models
            self._loaded[layers] = load(layers)
        for document in self._loaded[layers].bulk_process(list(texts)):
            analysis = _analysis(document, self.context.language)
            if Layer.CONSTITUENTS in layers:
                analysis = replace(analysis, constituents=_constituents(document, analysis))
            yield analysis

    def _own_models(self, layers: frozenset[Layer]) -> Any:
        files = {str(name): str(file) for name, file in self.options.models.items()}
        processors = _processors(layers, files)
        settings = {f"{name}_model_path": files[name] for name in processors}
        if "pretrain" in files:
            settings |= {f"{name}_pretrain_path": files["pretrain"] for name in processors}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "resources.json").write_text("{}", encoding="utf-8")
            try:
                return self._pipeline(folder, processors, allow_unknown_language=True, **settings)
            except Exception as error:  # a wrong file can fail anywhere in Stanza or PyTorch
                raise EopError(f"Stanza cannot load pipeline.models: {error!r}") from error

    def _published_models(self, layers: frozenset[Layer]) -> Any:
        """Load the published models from Stanza's folder, and download only what is missing."""
        current = self._version == published.DEFAULT_RESOURCES_VERSION
        folder = (
            published.DEFAULT_MODEL_DIR
            if current
            else str(cache_folder() / f"stanza-{self._version}")
        )
        # Missing, damaged or outdated files can raise any kind of error inside Stanza.
        with suppress(Exception):
            return self._pipeline(folder, self._published_processors(folder, layers))
        log.warning(
            "Fetching Stanza's models for '%s'. Terms: see each treebank's licence at "
            "https://stanfordnlp.github.io/stanza/performance.html",
            self.context.language,
        )
        try:
            self._fetch_index(Path(folder))
            processors = self._published_processors(folder, layers)
            return self._pipeline(folder, processors, download_method="reuse_resources")
        except (EopError, MemoryError):
            raise
        except Exception as error:
            raise EopError(
                f"Could not fetch Stanza {self._version}'s models for '{self.context.language}' "
                f"({error!r:.200}), and {folder} has none that work. To work offline, run "
                f"stanza.download('{self.context.language}') on another machine, and copy its "
                "models to that folder."
            ) from error

    def _fetch_index(self, folder: Path) -> None:
        """Download resources.json, and replace the old one only if the new one is valid."""
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            published.download_resources_json(scratch, resources_version=self._version)
            try:
                published.load_resources_json(scratch)
            except ValueError:
                raise OSError("resources.json is not JSON: is it a proxy's sign-in page?") from None
            Path(scratch, "resources.json").replace(folder / "resources.json")

    def _published_processors(self, folder: str, layers: frozenset[Layer]) -> list[str]:
        language, package = self.context.language, self.options.package
        offered = published.get_language_resources(published.load_resources_json(folder), language)
        models = (offered or {}).get("packages", {}).get(package, {})
        processors = _processors(layers, models)
        if lacking := [name for name in processors if name not in models]:
            raise EopError(
                f"Stanza's package '{package}' has no {', '.join(lacking)} model for '{language}'. "
                "Change the language or pipeline.package."
            )
        return processors

    def _pipeline(self, folder: str, processors: list[str], **settings: Any) -> Any:
        logger = logging.getLogger("stanza")
        level = logger.level
        try:
            return stanza.Pipeline(
                self.context.language,
                folder,
                self.options.package,
                processors,
                logging_level="ERROR",
                resources_version=self._version,
                **{"download_method": None} | settings,
            )
        finally:
            logger.setLevel(level)  # Some releases of Stanza leave it changed.


def _processors(layers: frozenset[Layer], available: Iterable[str]) -> list[str]:
    """Return the processors that the layers need, plus optional ones that the language has."""
    optional = {"mwt", "constituency"} if Layer.CONSTITUENTS in layers else {"mwt"}
    needed = {name for layer in layers for name in _PROCESSORS[layer]}
    return sorted(needed | optional.intersection(available))


def _analysis(document: Any, language: str) -> Analysis:
    tokens: list[Token] = []
    sentences = []
    for sentence in document.sentences:
        first = len(tokens)
        for word in sentence.words:
            # The words of a contraction such as "zum" have no place of their own in the text.
            placed = word.parent if word.start_char is None else word
            tokens.append(
                Token(
                    word.text,
                    placed.start_char,
                    placed.end_char,
                    (word.lemma or word.text).lower(),
                    word.upos or "",
                    word.xpos or word.upos or "",
                    first + word.head - 1 if word.head else -1,
                    word.deprel or "",
                )
            )
        sentences.append(Span(first, len(tokens)))
    entities = []
    for entity in document.entities:
        inside = [i for i, t in enumerate(tokens) if entity.start_char <= t.start < entity.end_char]
        entities.append(Span(inside[0], inside[-1] + 1, entity.type))
    return Analysis(tuple(tokens), tuple(sentences), (), tuple(entities), "ud", language)


def _constituents(document: Any, analysis: Analysis) -> tuple[Span, ...]:
    """Return Stanza's constituents, or project them from dependencies if it gives none."""
    if any(sentence.constituency is None for sentence in document.sentences):
        return project(analysis)
    spans: list[Span] = []
    position = 0
    pending: list[Any] = [
        phrase
        for sentence in reversed(document.sentences)
        for phrase in reversed(sentence.constituency.children)
    ]
    while pending:
        node = pending.pop()
        if isinstance(node, int):  # An index marks the end of that span's contents.
            spans[node] = spans[node]._replace(end=position)
        elif node.is_preterminal():
            position += 1
        else:
            pending += [len(spans), *reversed(node.children)]
            spans.append(Span(position, position, node.label))
    return with_heads(analysis, spans)
