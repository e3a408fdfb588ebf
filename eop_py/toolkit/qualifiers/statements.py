"""The clauses that a hypothesis asserts, and how strongly it does so."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from eop_py.core.roles import Role
from eop_py.toolkit.lexical import is_content
from eop_py.toolkit.polarity import SUBJECTS, VERBS
from eop_py.toolkit.qualifiers.tree import Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_LIGHT = Words("light_verbs")
_SUPPLYING = Words("supplying")
_EMPTY = Words("light_verbs", "stop_words", "universals", "certainties")


def content(tree: Tree, indices: range | list[int]) -> list[int]:
    """Those of the tokens that carry meaning of their own."""
    return [at for at in indices if is_content(tree.tokens[at]) and not _is_empty(tree, at)]


def _is_empty(tree: Tree, word: int) -> bool:
    """Whether the word has little meaning. "Provided" does have some in "Towels are provided"."""
    passive = tree.children(word, Role.PASSIVE_SUBJECT) and not tree.children(word, Role.OBJECT)
    return tree.tokens[word] in _EMPTY and not (passive and tree.tokens[word] in _SUPPLYING)


@dataclass(frozen=True)
class Statement:
    tree: Tree
    verb: int
    sentence: range

    @cached_property
    def tokens(self) -> list[int]:
        """The clause with its subject, but without the clauses joined to it."""
        others = {at for other in _joined(self.tree, self.verb) for at in self.tree.below(other)}
        return [at for at in self.tree.clause(self.verb) if at not in others]

    @cached_property
    def words(self) -> list[int]:
        return content(self.tree, self.tokens)

    @cached_property
    def predicates(self) -> list[int]:
        """The words that say what is asserted, the most important first."""
        tree, core = self.tree, self.tree.core(self.verb)
        if tree.tokens[self.verb] in _LIGHT:
            # In "gets free shipping", the main word is "free".
            core = [at for word in core for at in (*tree.children(word, Role.MODIFIER), word)]
        phrases = tree.children(self.verb, Role.ADVERBIAL, Role.PREPOSITION)
        # "Goes ahead", "is in Rome".
        rest = [at for word in phrases for at in (word, *tree.children(word))]
        return content(tree, core) or content(tree, rest)


def statements(tree: Tree, sentence: range) -> Iterator[Statement]:
    """The main clauses of a sentence, and those that they join or report. A question has none."""
    if tree.word(sentence[-1]) in ("?", ":"):
        return
    verbs = [at for at in sentence if tree.heads[at] < 0]
    for verb in verbs:
        verbs += _joined(tree, verb)
        statement = Statement(tree, verb, sentence)
        # The parser often takes the verb of a short rule for a noun: "Children travel free".
        misparsed = len(sentence) < 8 and ":" not in map(tree.word, sentence)
        if statement.words and (tree.tokens[verb].pos in VERBS or misparsed):
            yield statement


def _joined(tree: Tree, verb: int) -> list[int]:
    conjuncts = [at for at in tree.children(verb, Role.CONJUNCT) if tree.tokens[at].pos in VERBS]
    complements = tree.children(verb, Role.COMPLEMENT_CLAUSE)
    return conjuncts + [
        at for at in complements if tree.is_finite(at) and tree.children(at, *SUBJECTS)
    ]
