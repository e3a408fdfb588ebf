"""What the platform hands to a component."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeVar, cast

from eop_py.contracts.component import Component
from eop_py.contracts.knowledge import Knowledge
from eop_py.contracts.lexicon import Lexicon
from eop_py.contracts.spec import Spec
from eop_py.core.pairs import AnalysedPair
from eop_py.system.downloads.resource import Resource
from eop_py.system.errors import EopError

Built = TypeVar("Built", bound=Component)
Item = TypeVar("Item")
Result = TypeVar("Result")
Prebuilt = Sequence[tuple[Spec[Knowledge], Knowledge]]
"""Knowledge resources that are already built, each with its spec."""


class Mapper(Protocol):
    """What a component needs of the run's workers."""

    @property
    def jobs(self) -> int:
        """The number of local cores that the run may use."""

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Return `function` of each item, in order."""


class _OneCore:
    jobs = 1

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        return [function(item) for item in items]


@dataclass(frozen=True)
class Context:
    """What a component is handed: the language, the seed, the knowledge and the workers."""

    language: str = "en"
    seed: int = 0
    knowledge: Lexicon = field(default_factory=Lexicon)
    workers: Mapper = field(default_factory=_OneCore)
    built: list[Component] = field(default_factory=list, repr=False)
    """Every component built so far, so that their resources can be fetched and recorded."""
    prebuilt: Prebuilt = ()
    """Knowledge that is already built, to use wherever a config has its spec."""

    def build(self, spec: Spec[Built]) -> Built:
        """Build and return the component that `spec` describes.

        If `spec` lists its own knowledge, the component gets that in place of the config's. Raises
        `EopError` if the component does not support this language.
        """
        context = self if spec.knowledge is None else self.with_knowledge(spec.knowledge)
        ready = [cast(Built, resource) for known, resource in self.prebuilt if known == spec]
        component = ready[0] if ready else spec.component(spec.options, context)
        if component.languages is not None and self.language not in component.languages:
            raise EopError(
                f"'{spec.type}' works only in {', '.join(sorted(component.languages))}, but the "
                f"config's language is '{self.language}'. Take it out, or change the language."
            )
        self.built.append(component)
        return component

    def resources(self) -> list[Resource]:
        """Return the downloads that the components built so far need."""
        needed = [resource for component in self.built for resource in component.resources()]
        return list({resource.name: resource for resource in needed}.values())

    def prepare(self) -> None:
        """Fetch the downloads, then prepare each component. Raises `EopError` if either fails."""
        for resource in self.resources():
            resource.fetch()
        for component in self.built:
            component.prepare()

    def with_knowledge(self, specs: Iterable[Spec[Knowledge]]) -> "Context":
        """Return a copy of this context whose knowledge is built from `specs`."""
        return replace(self, knowledge=Lexicon([self.build(spec) for spec in specs]))

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Return `function` of each item, in order, computed on the run's cores or cluster.

        It is faster only if the function releases the GIL. On a cluster, the function and the items
        must be picklable.
        """
        return self.workers.map(function, items)

    def cached(
        self,
        key: Hashable,
        pairs: Sequence[AnalysedPair],
        compute: Callable[[Sequence[AnalysedPair]], Iterable[Result]],
    ) -> list[Result]:
        """Return one value for each pair, calling `compute` only on pairs with none under `key`.

        The key must include every option that the value depends on. This method adds the
        knowledge's fingerprint to it. Values are stored on the pair, so cross-validation folds
        share them, and they are freed with the pair.
        """
        scope = (key, self.knowledge.fingerprint)
        missing = [pair for pair in pairs if scope not in pair.memo]
        if missing:
            for pair, value in zip(missing, compute(missing), strict=True):
                pair.memo[scope] = value
        return [pair.memo[scope] for pair in pairs]
