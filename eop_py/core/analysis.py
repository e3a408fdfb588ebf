"""The linguistic analysis of one text."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from eop_py.core.roles import Role, role_of


class Layer(StrEnum):
    """A kind of annotation that pipelines provide and EDAs need. Each includes the tokens."""

    SENTENCES = "sentences"
    LEMMAS = "lemmas"
    """Lemmas, and both kinds of part-of-speech tag."""
    DEPENDENCIES = "dependencies"
    CONSTITUENTS = "constituents"
    ENTITIES = "entities"


class Token(NamedTuple):
    """One word or punctuation mark of an analysed text."""

    word: str
    start: int
    """Where the token begins in the text, in characters."""
    end: int
    lemma: str = ""
    """In lower case."""
    pos: str = ""
    """The Universal Dependencies tag, such as NOUN."""
    tag: str = ""
    """The treebank's own tag, such as NNS."""
    head: int = -1
    """The index of the governing token, or -1 for a sentence's root."""
    dep: str = ""
    """The dependency label. Labels differ by scheme, so algorithms use `Analysis.roles`."""


class Span(NamedTuple):
    """Tokens `start` up to, but not including, `end`."""

    start: int
    end: int
    label: str = ""
    head: int = -1
    """For a constituent, the index of its head token."""


@dataclass(frozen=True)
class Analysis:
    """A text's tokens and spans. Layers that no EDA asked for may be empty."""

    tokens: tuple[Token, ...] = ()
    sentences: tuple[Span, ...] = ()
    constituents: tuple[Span, ...] = ()
    """The phrases of the parse tree, without the part-of-speech nodes, in pre-order."""
    entities: tuple[Span, ...] = ()
    scheme: str = "ud"
    """The set of dependency labels: a key of `eop_py.core.roles.SCHEMES`."""
    language: str = "en"

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        """Each token's grammatical role, whatever the scheme."""
        return tuple(
            role_of(self.scheme, self.language, token.dep, token.pos, token.lemma)
            for token in self.tokens
        )

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        """Each token's dependents, in the order of the text."""
        dependents: list[list[int]] = [[] for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head >= 0:
                dependents[token.head].append(index)
        return tuple(map(tuple, dependents))
