"""What each knowledge resource of a config says of a word, or of two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from eop_py.config.model import Config
from eop_py.contracts.context import Context
from eop_py.contracts.knowledge import Knowledge, RelationKind, Word, WordPair, canonical_spelling
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.pairs import normalise
from eop_py.experiments.knowledge import knowledge_specs, resource_names
from eop_py.system.errors import EopError, suggest
from eop_py.toolkit.lexical import closed_spelling
from eop_py.toolkit.phrases import has_outer_hyphen
from eop_py.toolkit.rule_index import TAGS


@dataclass(frozen=True)
class Answer:
    left: str
    relation: RelationKind
    right: str
    strength: float
    depth: int
    preserving: bool


@dataclass(frozen=True)
class Lookup:
    resource: str
    relations: list[Answer] | None
    """The relations, closest first within each kind. None if the resource cannot list them."""
    omitted: int = 0
    """How many more there are."""


def open_resources(config: Config) -> dict[str, Knowledge]:
    """Each distinct resource of the config, prepared, by its name in reports."""
    specs, context = knowledge_specs(config), Context(config.language, config.seed)
    resources = [context.build(spec) for spec in specs]
    context.prepare()
    return dict(zip(resource_names(specs), resources, strict=True))


def parse_word(written: str, pos: str | None) -> Word:
    if not (lemma := normalise(written).lower()):
        raise EopError("A word to look up is empty.")
    if pos and pos.upper() not in TAGS:
        raise EopError(f"Unknown part of speech '{pos}'. {suggest(pos, map(str.lower, TAGS))}")
    return Word(lemma, pos.upper() if pos else None)


def look_up(resources: Mapping[str, Knowledge], words: Sequence[Word], top: int) -> list[Lookup]:
    """For one word, its `top` relations of each kind. For two, their relations both ways."""
    lookups = []
    for name, resource in resources.items():
        first, *others = (_as_known(resource, word) for word in words)
        if others:
            both_ways = [(first, others[0]), (others[0], first)]
            lookups.append(Lookup(name, _answers(resource, both_ways)))
        elif (lemmas := resource.related_words(first)) is None:
            lookups.append(Lookup(name, None))
        else:
            related = sorted(set(lemmas) - {first.lemma, words[0].lemma})
            pairs = [(first, Word(lemma)) for lemma in related]
            found = _answers(resource, pairs)
            closest = _closest_of_each_kind(found, top)
            lookups.append(Lookup(name, closest, len(found) - len(closest)))
    return lookups


def _as_known(resource: Knowledge, word: Word) -> Word:
    """The word in the resource's spelling, so that a phrase is found however it is hyphenated."""
    if has_outer_hyphen(word.lemma):
        return word
    spellings = [canonical_spelling(word.lemma), closed_spelling(word.lemma)]
    known = Lexicon([resource]).phrases(spellings)
    return next((word._replace(lemma=each) for each in spellings if each in known), word)


def _answers(resource: Knowledge, pairs: Sequence[WordPair]) -> list[Answer]:
    return [
        Answer(left.lemma, found.kind, right.lemma, found.strength, found.depth, found.preserving)
        for (left, right), relations in zip(pairs, resource.relate(pairs), strict=True)
        for found in relations
    ]


def _closest_of_each_kind(answers: Sequence[Answer], top: int) -> list[Answer]:
    ranked = sorted(answers, key=lambda answer: (answer.depth, -answer.strength))
    return [
        answer
        for kind in RelationKind
        for answer in [each for each in ranked if each.relation is kind][:top]
    ]
