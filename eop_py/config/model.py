"""The config model."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from eop_py.contracts import registry
from eop_py.contracts.options import OneOrMore, Options, Origin, UserPath
from eop_py.contracts.spec import EdaSpec, KnowledgeSpec, NeighboursSpec, PipelineSpec, ReaderSpec
from eop_py.system.errors import EopError


def _data_source(written: Any, info: ValidationInfo) -> str:
    """A data set's name as it is, or else a path from the config's folder."""
    if not isinstance(written, str | Path):
        raise EopError(f"expected a path or a data set's name, not {written!r}")
    path = Origin.of(info).resolve(written)
    named = str(written) in registry.names("dataset") or re.fullmatch(
        r"\w{2,}:[\w-]+", str(written)
    )
    return str(written) if written == "-" or (named and not path.is_file()) else str(path)


def _language_code(written: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z]{2,4})?", written.lower()):
        raise EopError(f"expected a language's code, such as en, de or it, not '{written}'.")
    return written.lower()


DataSources = Annotated[tuple[Annotated[str, BeforeValidator(_data_source)], ...], OneOrMore]


class Data(Options):
    train: DataSources = ()
    """Files, or named data sets such as `sick:train`."""
    test: DataSources = ()
    """Files, or named data sets."""
    columns: dict[str, str] = Field(default_factory=dict)
    """Which column holds `text`, `hypothesis`, `label` or `id`, where the name is unusual."""
    labels: dict[str, str] = Field(default_factory=dict)
    """What each value of the label column means, where the spelling is unusual."""
    reader: ReaderSpec | None = None
    """The reader to use, in place of the one that recognises the file."""


Probability = Annotated[float, Field(ge=0, le=1)]


class LookOptions(Options):
    words: int = Field(60, ge=1, le=1000)
    """About how many words of evidence it reads. It always reads the best segment whole."""
    eda: EdaSpec | None = None
    """The judge, if it is not the config's EDA. It must need no training."""
    between: tuple[Probability, Probability] = (0, 1)
    """A later look is taken only at claims whose score so far is in this range."""
    ignore_quantities: bool = False
    """Choose the evidence without the claim's numbers, so that a wrong one cannot lead to the
    place that it was taken from."""


class Check(Options):
    looks: Annotated[tuple[LookOptions, ...], OneOrMore, Field(min_length=1)] = ({},)  # type: ignore[assignment]
    """The readings of a claim against its evidence, in order."""
    head: UserPath | None = None
    """A trained head. Without one, a claim's score is the judge's probability of entailment."""
    threshold: float = Field(0.5, gt=0, lt=1)
    """A claim is supported if its score is at least this."""


def check_template(template: str) -> str:
    if "{}" not in template:
        raise EopError(
            f"the template {template!r:.80} has no {{}} to mark the class's place, as in "
            "'This is about {}.'"
        )
    return template


class Scoring(Options):
    similarity: float = Field(ge=0)
    """The weight of the text's similarity to the class."""
    entailment: float = Field(ge=0)
    """The weight of the judge's log odds of entailment."""
    bias: float
    """Added to the weighted sum, before that becomes the probability of a fit."""
    threshold: Probability
    """A text gets a label only if the probability that the class fits is at least this."""


class Classify(Options):
    template: Annotated[str, AfterValidator(check_template)] = "The topic is {}."
    """The hypothesis, with {} in the class's place."""
    shortlist: int = Field(6, ge=1)
    """The most classes that the judge reads for a text, where one class is chosen."""
    single: Scoring = Scoring(similarity=16, entailment=0.4, bias=-1, threshold=0.2)
    """The scoring where one class is chosen."""
    multi: Scoring = Scoring(similarity=10, entailment=0.6, bias=-2, threshold=0.5)
    """The scoring where each class is scored by itself."""


class Config(Options):
    """A validated config: the language, the components and the data. `load_config` makes one."""

    language: Annotated[str, AfterValidator(_language_code)] = "en"
    """The texts' language, as an ISO 639 code."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seeds everything that is random."""
    pipeline: PipelineSpec = "spacy"  # type: ignore[assignment]
    """The linguistic pipeline. It is not loaded if the EDA needs no analysis."""
    knowledge: Annotated[tuple[KnowledgeSpec, ...], OneOrMore] = ()
    """Lexical resources, asked in this order."""
    eda: EdaSpec
    """The entailment decision algorithm."""
    neighbours: Annotated[tuple[NeighboursSpec, ...], OneOrMore] = Field(
        (), exclude_if=lambda specs: not specs
    )
    """How graphs and classifying find the texts that are worth comparing. By default `spelling`,
    after `meaning` if the model needs the extra `neural` anyway."""
    abstain_below: float = Field(0, ge=0, le=1)
    """A decision whose probability is below this is marked as abstained."""
    graph_threshold: float = Field(0.5, gt=0, lt=1)
    """In an entailment graph, a probability of entailment above this is evidence for an edge."""
    check: Check | None = Field(None, exclude_if=lambda check: check is None)
    """How answers are checked against their sources."""
    classify: Classify | None = Field(None, exclude_if=lambda classify: classify is None)
    """How texts are sorted into classes that the user names."""
    data: Data = Field(default_factory=Data)
    """What `eop run` and the experiments read."""
