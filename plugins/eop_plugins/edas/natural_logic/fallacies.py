"""Inferences that look valid, and that checkpoints accept. Each makes a pair neutral."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.differences import middle
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Role, Word
from eop_py.toolkit.polarity import Polarity, dependent

_UNIVERSALS = frozenset({"all", "every", "each"})


def fallacy(t: Wording, h: Wording, meanings: Meanings) -> Step | None:
    """The one step from T to H, if it is one of these fallacies."""
    if _affirms_contrary(t, h, meanings):
        reason = Reason.CONTRARY
    elif _is_converse(t, h, meanings):
        reason = Reason.CONVERSE
    elif _takes_as_finished(t, h):
        reason = Reason.UNFINISHED
    elif _denies_one_of_both(t, h):
        reason = Reason.NOT_BOTH
    else:
        return None
    changed = middle(t.words, h.words)
    edit = Edit(t.tokens(changed.t), h.tokens(changed.h), Change.INDEPENDENT, reason)
    return Step(edit, Polarity.UPWARD, (), ())


def _affirms_contrary(t: Wording, h: Wording, meanings: Meanings) -> bool:
    """Whether H takes a denied adjective for its opposite: "is not hot" to "is cold"."""
    changed = middle(t.words, h.words)
    if len(t.negations) != 1 or h.negations or not len(changed.t) == len(changed.h) == 1:
        return False
    old, new = t.words[changed.t.start], h.words[changed.h.start]
    if not {old, new} <= vocabulary.GRADABLE:
        return False
    link = meanings.link(Word(old, "ADJ"), Word(new, "ADJ"))
    return link is not None and link.change is Change.EXCLUSIVE


def _is_converse(t: Wording, h: Wording, meanings: Meanings) -> bool:
    """Whether H is the converse of T: "all owls are birds" to "all birds are owls"."""
    if t.negations or h.negations or not {t.word(0), h.word(0)} <= _UNIVERSALS:
        return False
    old, new = _classes(t), _classes(h)
    if len(old) != 2 or old != new[::-1] or old[0] == old[1]:
        return False
    link = meanings.link(Word(old[0], "NOUN"), Word(old[1], "NOUN"))
    return link is None or link.change is not Change.EQUAL


def _classes(side: Wording) -> list[str]:
    """What stands on each side of the copula, after the quantifier."""
    words = " ".join(word for word in side.words[1:] if word != "a")
    return words.split(" is ")


def _takes_as_finished(t: Wording, h: Wording) -> bool:
    """Whether H takes an act in progress as finished: "was writing a book" to "wrote a book".

    Only acts with an end count. "Was pushing a cart" does entail "pushed a cart".
    """
    start = middle(t.words, h.words).t.start
    if t.negations or h.negations or t.word(start) != "was" or start >= len(h.words):
        return False
    rest = h.words[start + 1 :]
    if not rest or t.words[start + 2 :][: len(rest)] != rest:
        return False
    verb = t.at[start + 1]
    old, new = t.analysis.tokens[verb], h.analysis.tokens[h.at[start]]
    made = dependent(t.analysis, verb, {Role.OBJECT})
    bounded = made is not None and dependent(t.analysis, made, {Role.DETERMINER}) is not None
    same = (old.tag, new.tag, old.lemma) == ("VBG", "VBD", new.lemma)
    return same and bounded and old.lemma in vocabulary.ACCOMPLISHMENTS


def _denies_one_of_both(t: Wording, h: Wording) -> bool:
    """Whether H denies one of two: "did not ask both Al and Bo" to "did not ask Al"."""
    if "both" not in t.words or t.negations or h.negations:
        return False
    both = t.words.index("both")
    before, joined = t.words[:both], " ".join(t.words[both + 1 :])
    if before.count("not") != 1 or h.words[:both] != before or " and " not in joined:
        return False
    return " ".join(h.words[both:]) in joined.split(" and ")
