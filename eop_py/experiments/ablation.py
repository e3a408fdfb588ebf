"""Leaves out each knowledge resource in turn (Zanoli and Colombo 2016, section 6.3)."""

from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from eop_py.config.model import Config
from eop_py.contracts.knowledge import Knowledge
from eop_py.contracts.spec import Spec
from eop_py.core.metrics import Metrics
from eop_py.experiments.design import Design
from eop_py.experiments.knowledge import knowledge_specs, resource_names, with_knowledge
from eop_py.experiments.significance import Difference, over_pairs
from eop_py.experiments.trials import Trials
from eop_py.report.results import is_right
from eop_py.runtime.recognizer import Recognizer
from eop_py.runtime.signature import Signature, sign
from eop_py.system.errors import EopError


@dataclass(frozen=True)
class LeftOut:
    resource: str
    accuracy: float
    difference: Difference
    """The difference from the config with every resource."""
    coverage: float | None
    """The share of the `lookups` for which the resource has a relation."""
    lookups: int
    """How many different word pairs it was asked about."""


@dataclass(frozen=True)
class Ablation:
    complete: Metrics
    without: list[LeftOut]
    signature: Signature

    def to_dict(self) -> dict[str, Any]:
        return self.complete.to_dict() | {
            "without": [asdict(row) for row in self.without],
            "signature": str(self.signature),
        }


def ablate(recognizer: Recognizer, design: Design) -> Ablation:
    config = recognizer.config
    resources = knowledge_specs(config)
    if not resources:
        raise EopError("The config has no knowledge to leave out. Add some under 'knowledge'.")
    trials = Trials(design.pairs, recognizer.workers)
    rows = [row for split in design.splits for row in split.test]

    def evaluate(variant: Config) -> tuple[Metrics, list[bool]]:
        decisions = list(chain.from_iterable(trials.decide(variant, design.splits)))
        metrics = trials.score(rows, decisions)
        labels = tuple(metrics.confusion)
        decided = zip((design.pairs[row] for row in rows), decisions, strict=True)
        return metrics, [is_right(pair, said, labels) for pair, said in decided]

    complete, right = evaluate(config)
    answers = [trials.knowledge(resource, config).answers.values() for resource in resources]
    counts = [(sum(map(bool, relations)), len(relations)) for relations in answers]
    without = []
    for name, resource, (hits, lookups) in zip(
        resource_names(resources), resources, counts, strict=True
    ):
        metrics, still_right = evaluate(_without(config, resource))
        coverage = hits / lookups if lookups else None
        without.append(
            LeftOut(name, metrics.accuracy, over_pairs(still_right, right), coverage, lookups)
        )
    return Ablation(complete, without, sign(recognizer, **design.checksums))


def _without(config: Config, resource: Spec[Knowledge]) -> Config:
    return with_knowledge(config, lambda spec: None if spec == resource else spec)
