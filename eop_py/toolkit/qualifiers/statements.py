"""The clauses that a hypothesis asserts, and how strongly it does so."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from eop_py.core.roles import Role
from eop_py.toolkit.lexical import is_content
from eop_py.toolkit.qualifiers.tree import SUBJECTS, VERBS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_LIGHT = Words("light_verbs")
_EMPTY = Words("light_verbs", "stop_words", "universals", "certainties")
_UNIVERSALS = Words("universals")
_CERTAINTIES = Words("certainties")
_EXISTENTIALS = Words("existentials")
_HEDGES = Words(
    "possibility_modals",
    "hedging_adverbs",
    "hedging_predicates",
    "hedging_adjectives",
    "arrangements",
    "other_hedges",
    "rare_frequencies",
    "doubting_predicates",
    "doubting_adverbs",
)
_REPORTS = Words("reporting", "doubtful_sources", "unreal_settings")


def content(tree: Tree, indices: range | list[int]) -> list[int]:
    """Those of the tokens that carry meaning of their own."""
    return [at for at in indices if is_content(tree.tokens[at]) and tree.tokens[at] not in _EMPTY]


@dataclass(frozen=True)
class Statement:
    tree: Tree
    verb: int
    sentence: range

    @cached_property
    def tokens(self) -> list[int]:
        """The clause with its subject, but without the clauses joined to it."""
        tree, subject = self.tree, self.tree.subject(self.verb)
        others = {at for other in _joined(tree, self.verb) for at in tree.below(other)}
        own = set(tree.below(self.verb)) - others
        return sorted(own.union(tree.below(subject) if subject is not None else ()))

    @cached_property
    def words(self) -> list[int]:
        return content(self.tree, self.tokens)

    @cached_property
    def predicates(self) -> list[int]:
        """The words that say what is asserted, the most telling first."""
        tree, core = self.tree, self.tree.core(self.verb)
        if tree.tokens[self.verb] in _LIGHT:
            # In "gets free shipping", the news is "free".
            core = [at for word in core for at in (*tree.children(word, Role.MODIFIER), word)]
        return content(tree, core)

    @cached_property
    def is_universal(self) -> bool:
        return self.tree.has(_UNIVERSALS, self.tokens) or any(
            self.tree.word(at) == "never" for at in self.tokens
        )

    @cached_property
    def is_certain(self) -> bool:
        return self.tree.has(_CERTAINTIES, self.tokens)

    def _others(self) -> list[int]:
        """The sentence without the predicate, which cannot qualify itself."""
        return [at for at in self.sentence if at not in self.predicates[:1]]

    @cached_property
    def is_existential(self) -> bool:
        return self.tree.has(_EXISTENTIALS, self.sentence)

    @cached_property
    def is_hedged(self) -> bool:
        return self.tree.has(_HEDGES, self._others())

    @cached_property
    def is_reported(self) -> bool:
        return self.tree.has(_REPORTS, self._others())


def statements(tree: Tree, sentence: range) -> Iterator[Statement]:
    """The main clauses of a sentence, and those that they join or report. A question has none."""
    if tree.word(sentence[-1]) in ("?", ":"):
        return
    verbs = [at for at in sentence if tree.heads[at] < 0]
    for verb in verbs:
        verbs += _joined(tree, verb)
        statement = Statement(tree, verb, sentence)
        if statement.words and (tree.tokens[verb].pos in VERBS or len(sentence) < 8):
            yield statement


def _joined(tree: Tree, verb: int) -> list[int]:
    conjuncts = [at for at in tree.children(verb, Role.CONJUNCT) if tree.tokens[at].pos in VERBS]
    complements = tree.children(verb, Role.COMPLEMENT_CLAUSE)
    return conjuncts + [
        at for at in complements if tree.is_finite(at) and tree.children(at, *SUBJECTS)
    ]
