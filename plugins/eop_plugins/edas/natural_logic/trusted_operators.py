"""Whether an operator has, in its sentence, the effect that the inventory gives it."""

from collections.abc import Sequence

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import is_event
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Token
from eop_py.toolkit.polarity import ORDINALS, VERBS, Scope

_RULES = vocabulary.PERMISSIVE | vocabulary.NEEDING
_AFTER_LOOSE_ALL = frozenset(
    {"from", "sorts", "kinds", "manner", "I", "you", "he", "she", "we", "they"}
)
_BEFORE_NO_QUANTIFIER = frozenset({"ADJ", "NUM"})


def is_trusted(side: Wording, scope: Scope, neutral: bool) -> bool:
    """Whether a proof may rest on the operator. It may on "no" in "no dogs", not in "no-fly".

    `neutral` marks a step that only shows that H says more than T.
    """
    tokens, words = side.analysis.tokens, scope.operator
    following = tokens[words.stop] if words.stop < len(tokens) else None
    if following and following.word == "-":
        return False  # "All-Star", "no-fly zone", "first-year"
    inside = words.start > 0 and tokens[words.start - 1].pos != "PUNCT"
    if inside and tokens[words.start].word.istitle():
        return False  # It is part of a name or a title.
    if tokens[words.start].tag == "JJS" and scope.restrictor:
        return True
    if tokens[words.start].lemma in ORDINALS:
        # Not the adverb, nor "a third cousin".
        return tokens[words.start].pos == "ADJ" and tokens[words.start - 1].lemma != "a"
    name = " ".join(vocabulary.FORMS.get(word := tokens[i].word.lower(), word) for i in words)
    if name in vocabulary.BOUNDS:
        # Elsewhere a bound is a threshold: "guests of at most 12 years stay free".
        rule = any(token.lemma in _RULES for token in tokens)
        counts = words.start > 0 and is_event(side.analysis, words.start - 1)
        return not rule and (words.start == 0 or counts or side.word(0) in ("no", "none"))
    if name == "no":
        determines = following is not None and following.pos not in ("PUNCT", "NUM")
        return determines and tokens[words.stop].lemma not in vocabulary.IDIOMS_WITH_NO
    if name.startswith(("all", "each", "every")) and _is_loose_universal(tokens, words, name):
        return False
    if name in ("hardly", "scarcely", "barely"):
        # With "any", these mean "almost no". Otherwise they deny nothing: "barely won".
        return any(tokens[index].lemma.startswith("any") for index in scope.tokens)
    if name == "little":
        return words.start > 0 and tokens[words.start - 1].pos in VERBS
    if name == "neither":
        return tokens[words.start].pos in ("CCONJ", "DET")
    if name == "few":
        return not words.start or tokens[words.start - 1].pos not in _BEFORE_NO_QUANTIFIER
    lemmas = " ".join(tokens[index].lemma for index in words)
    trusted = name in vocabulary.OPERATORS or lemmas in vocabulary.OPERATORS
    return trusted or (neutral and not vocabulary.PRESUPPOSING.isdisjoint((name, lemmas)))


def _is_loose_universal(tokens: Sequence[Token], words: range, name: str) -> bool:
    """Whether "all", "each" or "every" has no class that could be narrowed: "all sorts of cake"."""
    if words.stop == len(tokens):
        return False
    following, before = tokens[words.stop], tokens[words.start - 1] if words.start else None
    # "All six" and "all this" pick out a known group, as "the" does.
    if name in ("all", "each") and (following.pos in ("ADP", "NUM") or following.lemma == "this"):
        return following.lemma != "of"
    if name == "all" and before:
        floats = before.pos in ("AUX", "PRON")  # "We will all leave."
        stresses = (before.lemma, following.lemma) == ("with", "the")  # "With all the fuss."
        if floats or stresses:
            return True
    # "Everything from tea to cake" and "all sorts of cake" only mean many, and "all I want" means
    # the only thing.
    return name != "each" and following.word in _AFTER_LOOSE_ALL
