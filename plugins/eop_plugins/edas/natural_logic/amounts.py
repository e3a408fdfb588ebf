"""Decides where a quantifier or a bound may be weakened: only where it sets no threshold."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import (
    auxiliaries,
    is_event,
    offers_choice,
    path_to_root,
)
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import SUBJECTS, Polarity, clause_of

_OPENING_NOUN = frozenset({"NOUN", "PROPN", "ADJ"})
_HAVING = frozenset({"have", "own", "be"})


def is_asserted_amount(analysis: Analysis, span: range, edit: Edit) -> bool:
    """Whether the quantifier or number reports an amount: "[at least five] guests came"."""
    tokens, roles = analysis.tokens, analysis.roles
    clause = clause_of(analysis, span[-1])
    quantifier, swapped = edit.reason is Reason.QUANTIFIER, bool(edit.t and edit.h)
    if offers_choice(analysis, span.start) or (quantifier and not quantifies(analysis, span)):
        return False
    if quantifier and not swapped and tokens[min(span.stop, len(tokens) - 1)].tag == "NN":
        return False
    if tokens[span.start].pos == "ADV":
        return True
    if quantifier and swapped and span.start == 0:
        return True
    below = [index for index in path_to_root(analysis, span[-1]) if index != clause]
    if tokens[clause].head >= 0 or not below or any(tokens[i].pos == "ADP" for i in below):
        return False
    if is_event(analysis, clause):
        return roles[below[-1]] in SUBJECTS | {Role.OBJECT}
    # "At least five votes are needed" and "you must be at least 18" state thresholds.
    plain = tokens[clause].lemma in _HAVING and not auxiliaries(analysis, clause)
    counted = roles[below[-1]] is Role.OBJECT or tokens[0].lemma == "there"
    return plain and counted and tokens[below[-1]].lemma not in vocabulary.MEASURES


def quantifies(analysis: Analysis, span: range) -> bool:
    """Whether the word is used as a quantifier. It is not in "most likely" or "all six"."""
    tokens = analysis.tokens
    if tokens[span.start].pos == "ADV":
        return tokens[span.start].tag == "RB" and tokens[span.start].lemma not in ("all", "some")
    following = tokens[min(span.stop, len(tokens) - 1)]
    pronoun = tokens[span[-1]].lemma.endswith(("one", "body", "thing"))
    partitive = following.lemma == "of" or (span.start == 0 and following.lemma == "the")
    return pronoun or partitive or following.pos in _OPENING_NOUN


def some_for_every(t: Wording, h: Wording) -> Step | None:
    """The one step from "every guest has paid" to "some guests have paid".

    The noun changes its number, so this is no swap of one word for another.
    """
    if t.negations or h.negations or t.word(0) not in ("every", "each") or h.word(0) != "some":
        return None
    old, new = ([side.analysis.tokens[at] for at in side.at[1:]] for side in (t, h))
    if len(old) != len(new):
        return None
    for one, other in zip(old, new, strict=True):
        agrees = {one.tag, other.tag} in ({"NN", "NNS"}, {"VBZ", "VBP"}, {"VBD"})
        if one.word != other.word and not (agrees and one.lemma == other.lemma):
            return None
    edit = Edit(t.tokens(range(1)), h.tokens(range(1)), Change.BROADER, Reason.QUANTIFIER)
    subject = t.analysis.roles[t.analysis.tokens[t.at[0]].head] in SUBJECTS
    return Step(edit, Polarity.UPWARD, (), ()) if subject and "not" not in t.words else None
