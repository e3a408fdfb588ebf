"""Knowledge that is read once and asked each question once, however many runs use it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from eop_py.config.model import Config
from eop_py.contracts.context import Context
from eop_py.contracts.knowledge import Knowledge, Relation, WordPair
from eop_py.contracts.options import Options
from eop_py.contracts.spec import Spec


class Answers:
    """One resource, and all that it has said."""

    def __init__(self, resource: Knowledge) -> None:
        self.resource = resource
        self._known: dict[WordPair, Sequence[Relation]] = {}
        self._prepared = False
        self._turn = threading.Lock()

    def __reduce__(self) -> Any:
        return Answers, (self.resource,)

    def prepare(self) -> None:
        with self._turn:
            if not self._prepared:
                for part in self.resource.context.built:
                    for download in part.resources():
                        download.fetch()
                    part.prepare()
                self._prepared = True

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        with self._turn:
            if new := list(dict.fromkeys(pair for pair in pairs if pair not in self._known)):
                self._known.update(zip(new, map(tuple, self.resource.relate(new)), strict=True))
            return [self._known[pair] for pair in pairs]

    @property
    def lookups(self) -> int:
        return len(self._known)

    @property
    def hits(self) -> int:
        return sum(map(bool, self._known.values()))


class _Loan(Options):
    fingerprint: str
    answers: Any = Field(exclude=True, repr=False)


class _Borrowed(Knowledge):
    options: _Loan

    def prepare(self) -> None:
        self.options.answers.prepare()

    def fingerprint(self) -> str:
        return self.options.fingerprint

    def relate(self, pairs: Sequence[WordPair]) -> Sequence[Sequence[Relation]]:
        answers: Answers = self.options.answers
        return answers.relate(pairs)


class SharedKnowledge:
    def __init__(self) -> None:
        self._answers: dict[tuple[str, str], Answers] = {}

    def answers(self, spec: Spec[Knowledge], config: Config) -> Answers:
        resource = Context(config.language, config.seed).build(spec)
        return self._answers.setdefault(
            (config.language, resource.fingerprint()), Answers(resource)
        )

    def lend(self, config: Config) -> Config:
        """The config with a stand-in for each resource, which gives the same results."""

        def stand_in(spec: Spec[Knowledge]) -> Spec[Knowledge]:
            answers = self.answers(spec, config)
            loan = _Loan(fingerprint=answers.resource.fingerprint(), answers=answers)
            return Spec(spec.type, _Borrowed, loan)

        return with_knowledge(config, stand_in)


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
