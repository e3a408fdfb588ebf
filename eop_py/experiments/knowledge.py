"""Knowledge that is read once and asked each question once, however many runs use it."""

import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from eop_py.config.model import Config
from eop_py.contracts.knowledge import Knowledge, Relation, WordPair
from eop_py.contracts.lexicon import Lexicon
from eop_py.contracts.options import Options
from eop_py.contracts.spec import Spec


class CachedKnowledge(Knowledge):
    """Wraps a prepared resource, so that many Recognizers in many threads can share it."""

    def __init__(self, resource: Knowledge) -> None:
        super().__init__(resource.options, resource.context)
        self.resource = resource
        self.answers: dict[WordPair, Sequence[Relation]] = {}
        self._lock = threading.Lock()

    def reduce_for_worker(self) -> tuple[Any, ...]:
        return CachedKnowledge, (self.resource,)

    def fingerprint(self) -> str:
        return self.resource.fingerprint()

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        with self._lock:
            if new := list(dict.fromkeys(pair for pair in pairs if pair not in self.answers)):
                self.answers.update(zip(new, map(tuple, self.resource.relate(new)), strict=True))
            return [self.answers[pair] for pair in pairs]

    def phrases(self, candidates: Sequence[str]) -> Collection[str]:
        with self._lock:
            return self.resource.phrases(candidates)

    def longest_phrases(self, first_words: Sequence[str]) -> Sequence[int]:
        with self._lock:
            return Lexicon([self.resource]).longest_phrases(first_words)


def knowledge_specs(config: Config) -> list[Spec[Knowledge]]:
    """Each distinct resource that the config names, also among an ensemble's members."""
    found: list[Spec[Knowledge]] = []
    with_knowledge(config, found.append)
    return [spec for place, spec in enumerate(found) if spec not in found[:place]]


def resource_names(resources: Sequence[Spec[Knowledge]]) -> list[str]:
    """Return each resource's type, numbered in config order if the type occurs twice."""
    types = [resource.type for resource in resources]
    return [
        name if types.count(name) == 1 else f"{name} {types[: place + 1].count(name)}"
        for place, name in enumerate(types)
    ]


def with_knowledge(
    config: Config, change: Callable[[Spec[Knowledge]], Spec[Knowledge] | None]
) -> Config:
    """The config with each resource changed or left out, also among an ensemble's members."""

    def changed(value: Any) -> Any:
        if isinstance(value, Spec):
            if issubclass(value.component, Knowledge):
                return change(value)
            return replace(
                value, options=changed(value.options), knowledge=changed(value.knowledge)
            )
        if isinstance(value, Options):
            return value.model_copy(update={name: changed(field) for name, field in value})
        if type(value) in (tuple, list):
            results = ((item, changed(item)) for item in value)
            return type(value)(new for old, new in results if new is not None or old is None)
        return value

    result: Config = changed(config)
    return result
