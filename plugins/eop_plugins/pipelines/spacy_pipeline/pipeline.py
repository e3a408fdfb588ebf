"""The spaCy pipeline."""

import gc
from collections.abc import Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import Field

from eop_plugins.pipelines.spacy_pipeline import models
from eop_py import (
    Analysis,
    Context,
    EopError,
    Layer,
    Options,
    Pipeline,
    Resource,
    Span,
    Token,
    UserPath,
    checksum,
    hiding,
)
from eop_py.toolkit import spacy_models

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_REMEMBERED_LEMMAS = 20_000
_LONGEST_SPLIT_RUN = 200


class SpacyOptions(Options):
    model: str | None = Field(None, pattern=r"^[A-Za-z]\w*$")
    """The model's name; by default the language's small one. If not installed, it is fetched."""
    version: str | None = Field(None, pattern=r"^\d[\w.]*$")
    """The model's version. By default the installed one, or else the one that matches spaCy."""
    path: UserPath | None = None
    """The folder of a model of your own, in place of `model`."""


class SpacyPipeline(Pipeline):
    options: SpacyOptions

    def __init__(self, options: SpacyOptions, context: Context) -> None:
        super().__init__(options, context)
        name = options.model or spacy_models.model_name(context.language, "sm")
        if not (name or options.path):
            raise EopError(
                f"spaCy has no model for '{context.language}'. Set pipeline.path, or use stanza."
            )
        self._name = name or ""
        self._local = options.path or spacy_models.installed_model(self._name, options.version)
        self._version = options.version or spacy_models.default_version()
        self._loaded: dict[bool, Language] = {}

    @property
    def languages(self) -> Collection[str] | None:
        name = self._meta.get("lang", "xx") if self._local else self._name
        return [language] if (language := spacy_models.model_language(name)) else None

    @property
    def provides(self) -> frozenset[Layer]:
        parts = self._meta.get("pipeline", ()) if self._local else ("lemmatizer", "parser", "ner")
        layers = set()
        if any("lemmatizer" in part for part in parts):
            layers.add(Layer.LEMMAS)
        if "parser" in parts:
            layers |= {Layer.SENTENCES, Layer.DEPENDENCIES, Layer.CONSTITUENTS}
        if "senter" in parts or "sentencizer" in parts:
            layers.add(Layer.SENTENCES)
        if "ner" in parts:
            layers.add(Layer.ENTITIES)
        return frozenset(layers)

    def resources(self) -> Sequence[Resource]:
        return [] if self._local else [spacy_models.download(self._name, self._version)]

    def pinned(self) -> Options:
        if self.options.path:
            return self.options
        return SpacyOptions(model=self._name, version=self._meta["version"])

    def fingerprint(self) -> str:
        model = checksum(self.options.path) if self.options.path else self.pinned()
        return f"spacy {metadata.version('spacy')} {model!r}"

    def analyse(self, texts: Sequence[str], layers: frozenset[Layer]) -> Iterable[Analysis]:
        language = self._language(Layer.ENTITIES in layers)
        parsed = layers & {Layer.SENTENCES, Layer.DEPENDENCIES, Layer.CONSTITUENTS}
        # Outside a memory zone, spaCy would keep every new word in its vocabulary for ever.
        with language.memory_zone():
            docs = language.pipe(texts, batch_size=256, disable=[] if parsed else ["parser"])
            analyses = [self._analysis(doc) for doc in docs]
        for _, component in language.pipeline:
            if len(remembered := getattr(component, "cache", {})) > _REMEMBERED_LEMMAS:
                remembered.clear()
        if Layer.CONSTITUENTS not in layers:
            return analyses
        from eop_py.toolkit.constituents import project

        return [replace(analysis, constituents=project(analysis)) for analysis in analyses]

    def _analysis(self, doc: "Doc") -> Analysis:
        strings, text = doc.vocab.strings, doc.text
        rows = doc.to_array(["IDX", "LENGTH", "LEMMA", "POS", "TAG", "DEP"]).tolist()
        steps = doc.to_array("HEAD").astype("int64").tolist()
        tokens = []
        for index, (start, length, lemma, pos, tag, dep) in enumerate(rows):
            word, head = text[start : start + length], index + steps[index] if steps[index] else -1
            tags = strings[lemma].lower() or word.lower(), strings[pos], strings[tag]
            tokens.append(Token(word, start, start + length, *tags, head, strings[dep]))
        sentences = doc.sents if doc.has_annotation("SENT_START") else ()
        return Analysis(
            tuple(tokens),
            tuple(Span(sentence.start, sentence.end) for sentence in sentences),
            entities=tuple(Span(found.start, found.end, found.label_) for found in doc.ents),
            scheme=self._scheme,
            language=self.context.language,
        )

    def _language(self, entities: bool) -> "Language":
        if entities not in self._loaded:
            # spaCy imports PyTorch if it is installed, which doubles its start-up and memory.
            plain = self._name.endswith(("_sm", "_md", "_lg")) and not self.options.path
            with hiding("torch") if plain else nullcontext():
                import spacy

            collecting = gc.isenabled()
            try:
                language = spacy.load(self._folder, exclude=[] if entities else ["ner"])
            except ImportError as error:  # spaCy's message names the package to install.
                raise EopError(
                    f"spaCy needs another package for '{self.context.language}': {error}"
                ) from error
            except (OSError, ValueError) as error:
                raise EopError(f"spaCy cannot load the model {self._folder}: {error}") from error
            finally:
                if not collecting:  # spaCy's msgpack reader turns the garbage collector on.
                    gc.disable()
            _keep_long_runs_whole(language.tokenizer)
            self._loaded[entities] = language
        return self._loaded[entities]

    @cached_property
    def _folder(self) -> Path:
        return self._local or self.resources()[0].fetch()

    @cached_property
    def _meta(self) -> dict[str, Any]:
        return models.read_meta(self._folder)

    @cached_property
    def _scheme(self) -> str:
        return models.scheme_of(self._meta)


def _keep_long_runs_whole(tokenizer: Any) -> None:
    """Stop spaCy from splitting very long strings without spaces, which takes quadratic time."""
    if hasattr(tokenizer, "token_match"):
        usual = tokenizer.token_match or (lambda _: None)
        tokenizer.token_match = lambda run: len(run) > _LONGEST_SPLIT_RUN or usual(run)
