"""The flags that several commands share, and what they build."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, validators

from eop_py.config.loading import find_config
from eop_py.config.model import Config, Data
from eop_py.config.validation import checked
from eop_py.config.yaml_format import parse_yaml
from eop_py.core.pairs import Pair
from eop_py.io.reading import stream_pairs
from eop_py.io.writing import Inputs
from eop_py.runtime.recognizer import Recognizer, load
from eop_py.runtime.saved_model import SavedModel, model_files
from eop_py.system.errors import EopError

Json = Annotated[bool, Parameter(name="--json", help="Print machine-readable output.")]
Force = Annotated[bool, Parameter(help="Replace a file even if it is not an earlier output.")]
ConfigName = Annotated[str, Parameter(help="A config file, or the name of a shipped config.")]
Settings = Annotated[
    list[str] | None,
    Parameter(name="--set", help="Replace a config value: KEY=VALUE, the value in YAML."),
]
Source = Annotated[str, Parameter(help="A file, a named data set, or - for standard input.")]
Sources = Annotated[
    list[str] | None,
    Parameter(consume_multiple=1, help="Files or named data sets, in place of the config's."),
]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Compute:
    jobs: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None
    """How many local cores to use. By default, as many as make the job faster."""
    scheduler: str | None = None
    """The address of a Dask scheduler to run on."""

    def build(self, config: str, settings: list[str] | None) -> Recognizer:
        return Recognizer.from_config(
            config, settings or (), jobs=self.jobs, scheduler=self.scheduler
        )


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Model(Compute):
    model: Path | None = None
    """A saved model's folder."""
    config: str | None = None
    """In place of --model, a config whose EDA needs no training."""
    settings: Settings = None
    trust_code: bool = False
    """Let the model import a class that is not an installed plugin."""

    def open(self) -> Recognizer:
        if self.config and not self.model:
            recognizer = self.build(self.config, self.settings)
            recognizer.require_training()
            return recognizer
        if self.config or not self.model:
            raise EopError("Give either --model DIR or --config FILE.")
        if self.settings:
            raise EopError("--set changes a config, and a saved model is fixed. Train it again.")
        return load(
            self.model, trust_code=self.trust_code, jobs=self.jobs, scheduler=self.scheduler
        )

    def files(self, recognizer: Recognizer) -> Inputs:
        """The files that `open` read, which no output may replace."""
        return model_files(self.model) if self.model else input_files(self.config, recognizer)

    def identity(self, recognizer: Recognizer) -> object:
        """Return what the decisions depend on, other than the pairs, for `--resume` to compare."""
        if self.model:
            return SavedModel(self.model).manifest["files"]
        parts = [part.fingerprint() for part in recognizer.context.built]
        return recognizer.config.model_dump_json(exclude={"data"}), parts


def input_files(config: str | None, recognizer: Recognizer, *sources: str) -> Inputs:
    """Return the files that no output may replace: the config, those it names, and the sources."""
    return config_inputs(config, recognizer.config, *sources)


def config_inputs(name: str | None, config: Config, *sources: str) -> Inputs:
    """As `input_files`, for a command that builds no Recognizer."""
    named = _paths(config.model_dump(exclude={"data"}))
    return [*([find_config(name)] if name else []), *named, *sources]


def _paths(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _paths(inner)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Layout:
    columns: list[str] = field(default_factory=list)
    """Which column is which, such as text=premise,hypothesis=claim,label=gold."""
    labels: list[str] = field(default_factory=list)
    """What the label values mean, such as 0=entailment,1=neutral,2=contradiction."""
    reader: str | None = None
    """A reader's name, or YAML with its options. By default it is chosen from the file."""

    def read(
        self,
        sources: Sequence[str],
        data: Data | None = None,
        *,
        gold: bool = True,
        on_bad_row: Callable[[EopError], None] | None = None,
    ) -> Iterator[Pair]:
        options = self.options(data)
        for source in sources:
            yield from stream_pairs(source, gold=gold, on_bad_row=on_bad_row, **options)

    def options(self, data: Data | None) -> dict[str, Any]:
        """Return the columns, labels and reader to read with. Flags override the config."""
        data = data or Data()
        if self.reader:
            chosen = {"reader": parse_yaml(self.reader, "--reader")}
            data = data.model_copy(update={"reader": checked(Data, chosen, "--reader").reader})
        return {
            "columns": _mapping("--columns", self.columns) or data.columns,
            "labels": _mapping("--labels", self.labels) or data.labels,
            "reader": data.reader,
        }


def _mapping(flag: str, given: list[str]) -> dict[str, str]:
    mapping = {}
    for item in ",".join(given).split(",") if given else ():
        key, equals, value = item.partition("=")
        if not equals:
            raise EopError(f"{flag} takes NAME=VALUE items with commas between, not '{item}'.")
        mapping[key.strip()] = value.strip()
    return mapping


ALL_CORES = Compute()
NO_MODEL = Model()
USUAL_LAYOUT = Layout()
