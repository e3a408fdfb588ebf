"""Turns an EDA's probabilities into decisions, and finds the pairs that it refuses."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from eop_py.config.model import Config
from eop_py.contracts.eda import EDA
from eop_py.core.decision import Decision
from eop_py.core.explanation import Explanation
from eop_py.core.labels import Label
from eop_py.core.pairs import AnalysedPair, Pair, has_words
from eop_py.io.items import Item
from eop_py.runtime.pipeline_runner import WARM_UP_PAIR
from eop_py.system.errors import EopError

Given = TypeVar("Given", bound=Item)
Result = TypeVar("Result")

BATCH_CHARACTERS = 100_000
_IDENTITY = Explanation("The text and the hypothesis are the same, and a text entails itself.")
_WORDLESS = Explanation("A side has no word or number, so the model abstains.")


class Batch(NamedTuple):
    """The unit of work, the same in one process, in several and on a cluster."""

    pairs: Sequence[Pair]
    explain: bool = False
    cache: bool = True
    """Whether analyses may be read from the disk and written to it."""


@dataclass(frozen=True)
class Refusal:
    """Why one pair or case gets no result, such as trees past the size limit."""

    reason: str

    def error(self, item: Item) -> EopError:
        return EopError(f"{type(item).__name__} {item.id}: {self.reason}")


Outcome = Decision | Refusal
OnRefusal = Callable[[Pair, str], None]


def characters(pair: Pair) -> int:
    """Return the pair's size, for batching."""
    return len(pair.text) + len(pair.hypothesis) + 20


def decide(
    eda: EDA, config: Config, pairs: Sequence[Pair], analysed: Sequence[AnalysedPair], explain: bool
) -> list[Decision]:
    asked = [pair for pair in analysed if not (_wordless(pair) or _identical(pair))]
    rows = iter(_probabilities(eda, asked))
    decisions = []
    for pair, seen in zip(pairs, analysed, strict=True):
        if _wordless(seen):
            decision = _not_entailed(str(pair.id), eda.labels)
        elif _identical(seen):
            certain = dict.fromkeys(eda.labels, 0.0) | {Label.ENTAILMENT: 1.0}
            decision = Decision(str(pair.id), Label.ENTAILMENT, certain)
        else:
            decision = Decision.from_row(str(pair.id), eda.labels, next(rows), config.abstain_below)
        if explain:
            decision = replace(decision, explanation=explanation(eda, seen))
        decisions.append(decision)
    return decisions


def explanation(eda: EDA, pair: AnalysedPair) -> Explanation:
    why = _WORDLESS if _wordless(pair) else _IDENTITY if _identical(pair) else eda.explain(pair)
    return replace(why, text=pair.text, hypothesis=pair.hypothesis)


def outcomes(
    analyse: Callable[[Sequence[Pair]], Sequence[AnalysedPair]],
    judge: Callable[[Sequence[Pair], Sequence[AnalysedPair]], list[Decision]],
    pairs: Sequence[Pair],
    analysed: Sequence[AnalysedPair] | None = None,
) -> list[Outcome]:
    """Decide the whole batch. If that fails, decide each pair alone to find the bad ones."""
    try:
        if analysed is None:
            analysed = analyse(pairs)
        return list(judge(pairs, analysed))
    except EopError as error:
        reason = str(error)
    # If even the warm-up pair fails, the model is broken, so the error goes to the caller.
    warm_up = [replace(WARM_UP_PAIR, extra=pairs[0].extra)]
    judge(warm_up, analyse(warm_up))
    if len(pairs) == 1:
        return [Refusal(reason)]
    found: list[Outcome] = []
    for index, pair in enumerate(pairs):
        try:
            found += judge([pair], [analysed[index]] if analysed else analyse([pair]))
        except EopError as error:
            found.append(Refusal(str(error)))
    return found


def decided(
    results: Iterable[tuple[Given, Result | Refusal]],
    on_refusal: Callable[[Given, str], None] | None,
) -> Iterator[tuple[Given, Result]]:
    """Yield the items that have a result. A refusal goes to `on_refusal`, or else is raised."""
    for item, outcome in results:
        if not isinstance(outcome, Refusal):
            yield item, outcome
        elif on_refusal:
            on_refusal(item, outcome.reason)
        else:
            raise outcome.error(item)


def stream_outcomes(
    run: Callable[[Iterator[list[Given]]], Generator[Sequence[Result | Refusal], None, None]],
    work: Iterable[list[Given]],
    on_refusal: Callable[[Given, str], None] | None,
) -> Generator[tuple[Given, Result], None, None]:
    """Yield each item of each batch with its result. `run` may read some batches ahead."""
    started: deque[list[Given]] = deque()

    def recorded_batches() -> Iterator[list[Given]]:
        for batch in work:
            started.append(batch)
            yield batch

    with closing(run(recorded_batches())) as results:
        for result in results:
            yield from decided(zip(started.popleft(), result, strict=True), on_refusal)


def _probabilities(eda: EDA, pairs: Sequence[AnalysedPair]) -> list[list[float]]:
    if not pairs:
        return []
    rows = eda.predict_checked(pairs)
    return list((rows / rows.sum(axis=1, keepdims=True)).tolist())


def _identical(pair: AnalysedPair) -> bool:
    return pair.text == pair.hypothesis


def _wordless(pair: AnalysedPair) -> bool:
    return not (has_words(pair.text) and has_words(pair.hypothesis))


def _not_entailed(pair_id: str, labels: Sequence[Label]) -> Decision:
    """Return an abstention that gives entailment 0, and the other labels equal probabilities."""
    others = [label is not Label.ENTAILMENT for label in labels]
    row = [other / sum(others) for other in others]
    return replace(Decision.from_row(pair_id, labels, row), abstained=True)
