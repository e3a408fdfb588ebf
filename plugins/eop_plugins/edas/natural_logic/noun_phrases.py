"""How a noun phrase refers, which decides whether its words may be changed."""

from enum import Enum, auto

from eop_plugins.edas.natural_logic import vocabulary
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import DEFINITE, dependent

_EXISTENTIAL = frozenset({"a", "an", "some", "several", "another", "few", "any", "no"})
_LOWER_BOUNDS = ("at least", "more than")


class Reference(Enum):
    INDEFINITE = auto()
    """It says that there is one: "a dog", "some dogs", "at least two dogs"."""
    BARE = auto()
    """It may mean some or all: "dogs", "milk"."""
    DEFINITE = auto()
    """It picks out one thing: "the dog", "her dog"."""
    GROUP = auto()
    """It picks out all of several things: "the dogs"."""
    NAME = auto()
    OTHER = auto()
    """It is counted or quantified: "three dogs", "many dogs"."""


def reference(analysis: Analysis, noun: int) -> Reference:
    tokens, roles = analysis.tokens, analysis.roles
    token = tokens[noun]
    if token.pos == "PROPN" and not (token.word.islower() or _is_common(analysis, noun)):
        return Reference.NAME
    if token.pos == "PRON":
        indefinite = token.lemma.startswith(("some", "any", "no", "every"))
        return Reference.INDEFINITE if indefinite else Reference.OTHER
    before = [child for child in analysis.children[noun] if child < noun]
    words = {tokens[child].lemma for child in before if roles[child] is not Role.COMPOUND}
    if "neither" in words and dependent(analysis, noun, {Role.CONJUNCT}) is None:
        return Reference.GROUP
    if not DEFINITE.isdisjoint(words) or any(roles[c] is Role.POSSESSOR for c in before):
        return Reference.GROUP if token.tag == "NNS" else Reference.DEFINITE
    if (number := dependent(analysis, noun, {Role.NUMBER})) is not None:
        bound = " ".join(word.word.lower() for word in tokens[max(number - 2, 0) : number])
        return Reference.INDEFINITE if bound in _LOWER_BOUNDS else Reference.OTHER
    if not _EXISTENTIAL.isdisjoint(words):
        return Reference.INDEFINITE
    quantified = not vocabulary.FUNCTIONAL.isdisjoint(words)
    if quantified or token.pos == "NUM" or any(roles[c] is Role.DETERMINER for c in before):
        return Reference.OTHER
    if roles[noun] is Role.CONJUNCT and token.head >= 0 and tokens[token.head].pos == "NOUN":
        return reference(analysis, token.head)
    return Reference.BARE


def _is_common(analysis: Analysis, noun: int) -> bool:
    """Whether a capitalised word is a common noun: "Mondays", "Danes", "speaks Danish"."""
    token = analysis.tokens[noun]
    verb = analysis.tokens[token.head].lemma if analysis.roles[noun] is Role.OBJECT else ""
    bare = dependent(analysis, noun, {Role.DETERMINER}) is None
    plural = token.tag == "NNPS" or token.word.lower().endswith("days")
    each = any(analysis.tokens[c].lemma in ("every", "each") for c in analysis.children[noun])
    return each or (bare and (plural or verb in vocabulary.LANGUAGE_VERBS))


def preposition_of(analysis: Analysis, noun: int) -> int | None:
    """The preposition whose object the noun is, whichever of the two the scheme makes the head."""
    tokens = analysis.tokens
    if analysis.roles[noun] is Role.PREPOSITION_OBJECT and tokens[noun].head >= 0:
        return tokens[noun].head
    marker = dependent(analysis, noun, {Role.CASE})
    return marker if marker is not None and marker < noun else None


def phrase_head(analysis: Analysis, index: int) -> int:
    """The word itself, or the noun that it stands before as a modifier."""
    tokens, roles = analysis.tokens, analysis.roles
    while roles[index] in (Role.COMPOUND, Role.MODIFIER) and tokens[index].head > index:
        index = tokens[index].head
    return index
