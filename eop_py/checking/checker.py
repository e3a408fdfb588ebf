"""Checks answers against their sources, with a Recognizer as the judge."""

import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from eop_py.checking.case_files import as_cases
from eop_py.checking.cases import Case
from eop_py.checking.evaluation import CheckMetrics
from eop_py.checking.facts import CaseReader
from eop_py.checking.head import Head
from eop_py.checking.judging import Judges, RefusedFactError
from eop_py.checking.results import CheckResult
from eop_py.checking.training import Example, balanced, examples_of, train_head
from eop_py.checking.verdicts import result_of
from eop_py.config.loading import ConfigSource
from eop_py.config.model import Check
from eop_py.config.overrides import Overrides
from eop_py.runtime import saved_model
from eop_py.runtime.parallel import Task
from eop_py.runtime.prediction import Refusal, stream_outcomes
from eop_py.runtime.recognizer import Recognizer, load
from eop_py.system.batching import batches
from eop_py.system.downloads.resource import Resource
from eop_py.system.errors import EopError
from eop_py.system.files import expanded
from eop_py.system.progress_bars import progress

DEFAULT_CONFIG = "check.yaml"
WARM_UP_CASE = Case("A dog runs in the park.", "An animal moves.", id="1")
BATCH_SIZE = 6000


def case_size(case: Case) -> int:
    """Estimate the work of checking a case, in units of one character of the answer."""
    return len(case.answer) + sum(len(source.text) for source in case.sources) // 200 + 20


class Checker:
    """Finds which claims of an answer its sources support, and cites the evidence.

    `recognizer` is the judge, and the `check` section of its config holds the settings. `head`
    replaces the config's head. With no head at all, a claim's score is the judge's probability of
    entailment. A Checker is thread-safe, and never writes a text to the analysis cache. Every
    method raises `EopError` for bad input.
    """

    def __init__(self, recognizer: Recognizer, head: Head | None = None) -> None:
        recognizer.require_training()
        self.recognizer = recognizer
        self.options = options = recognizer.config.check or Check()
        self.reader = CaseReader(recognizer)
        self.judges = Judges(recognizer, options, self.reader)
        words = [look.words for look in options.looks]
        self.head = head or (Head.read(options.head) if options.head else Head.untrained(words))
        if len(self.head.looks) < (looks := len(words)):
            raise EopError(
                f"The head {options.head} was trained for fewer looks than the config's {looks}. "
                "Set check.head to null, and train one with `eop run`."
            )
        self._lock = threading.RLock()
        self._prepared = False

    @classmethod
    def from_config(
        cls,
        config: ConfigSource = DEFAULT_CONFIG,
        overrides: Overrides = (),
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Self:
        """Return a Checker. The arguments and errors are those of `Recognizer.from_config`."""
        return cls(Recognizer.from_config(config, overrides, jobs=jobs, scheduler=scheduler))

    @classmethod
    def load(cls, folder: str | Path, *, trust_code: bool = False, jobs: int | None = None) -> Self:
        """Return the Checker saved in `folder`. Any other saved model is used as the judge.

        The other arguments, and the errors, are those of `eop_py.load`.
        """
        return cls(load(folder, trust_code=trust_code, jobs=jobs))

    def check(self, sources: Any, answer: str, question: str | None = None) -> CheckResult:
        """Return the verdict and the citations for each claim of `answer`.

        `sources` is a string of text, a `pathlib.Path` to a file or a folder, or a list of those.
        `question` is needed to understand a short answer such as "Yes". Raises `EopError` if a
        source cannot be read, a limit is passed, or the answer is in the wrong language.
        """
        (outcome,) = self._outcomes([Case(sources, answer, question, id="1")])
        if isinstance(outcome, Refusal):
            raise EopError(outcome.reason)
        return outcome

    def stream(
        self, cases: Iterable[Any], *, on_refusal: Callable[[Case, str], None] | None = None
    ) -> Generator[tuple[Case, CheckResult], None, None]:
        """Yield each case with its result, in order and in bounded memory.

        `cases` are `Case`s, dicts or a data frame. A refused case raises `EopError`, or goes to
        `on_refusal` with the reason if that is given.
        """
        work = batches(as_cases(cases, gold=False), BATCH_SIZE, case_size)
        run = partial(self.recognizer.workers.stream, self.task, warm_up=[WARM_UP_CASE])
        yield from stream_outcomes(run, work, on_refusal)

    def evaluate(self, cases: Iterable[Any]) -> CheckMetrics:
        """Check `cases` and return their metrics. Raises `EopError` if none is labelled."""
        return CheckMetrics.of(self.stream(as_cases(cases)))

    def fit(self, cases: Iterable[Any]) -> Self:
        """Train the head on the labelled `cases`, and return the Checker.

        The weights are regularised towards the config's head, so a few dozen cases will not
        overfit. Raises `EopError` unless some cases are supported and some are not.
        """
        labelled = [case for case in as_cases(cases) if case.supported is not None]
        by_claim = any(case.faults for case in labelled)
        with self._lock, progress("Training"):
            examples: list[Example] = []
            for case, claims in zip(labelled, self.reader.read(labelled), strict=True):
                if isinstance(claims, EopError):
                    raise EopError(f"Case {case.id}: {claims}")
                examples += examples_of(case, claims, by_claim=by_claim)
            start = Checker(self.recognizer).head
            self.head = train_head(self.judges, examples, balanced(examples), start)
            # Workers keep the earlier head for as long as its task lives.
            vars(self).pop("task", None)
        return self

    def save(self, folder: str | Path, *, force: bool = False) -> None:
        """Write a model for `Checker.load` and `eop check --model`, as `Recognizer.save` does."""
        recognizer = self.recognizer
        with self._lock, tempfile.TemporaryDirectory(prefix="eop-") as scratch:
            head = Path(scratch, "head.json")
            head.write_text(self.head.to_json(), encoding="utf-8")
            options = self.options.model_copy(update={"head": head})
            config = recognizer.config.model_copy(update={"check": options})
            parts = (
                recognizer.pipeline or self.reader.pipeline,
                recognizer.eda,
                recognizer.resources(),
            )
            saved_model.save(expanded(folder), config, *parts, force=force)

    def resources(self) -> list[Resource]:
        """Return the downloads that the judges and the parser need."""
        contexts = [self.reader.context, *(judge.context for judge in self.judges.recognizers)]
        needed = [each for context in contexts for each in context.resources()]
        return list({each.name: each for each in needed}.values())

    def prepare(self) -> None:
        """Download and check the resources of every judge now, and not on first use."""
        if not self._prepared:
            self.reader.context.prepare()
            for recognizer in self.judges.recognizers:
                recognizer.prepare()
            self._prepared = True

    @cached_property
    def task(self) -> Task[Sequence[Case], list[CheckResult | Refusal]]:
        """The `Task` that checks one batch, for `Workers` to run."""
        tasks = [recognizer.task for recognizer in (self.recognizer, *self.judges.recognizers)]
        copyable, multicore = all(t.copyable for t in tasks), any(t.multicore for t in tasks)
        return Task(self._outcomes, copyable, multicore)

    def __reduce__(self) -> tuple[Any, ...]:
        return Checker, (self.recognizer, self.head)

    def _outcomes(self, cases: Sequence[Case]) -> list[CheckResult | Refusal]:
        with self._lock:
            read = self.reader.read(cases)
            claims = [claim for each in read if isinstance(each, list) for claim in each]
            try:
                judgements = self.judges.judge([f for c in claims for f in c.facts], self.head)
            except RefusedFactError as error:
                if len(cases) == 1:
                    return [Refusal(str(error))]
                return [self._outcomes([case])[0] for case in cases]
        return [
            Refusal(str(each))
            if isinstance(each, EopError)
            else result_of(case, each, judgements, self.options.threshold)
            for case, each in zip(cases, read, strict=True)
        ]
