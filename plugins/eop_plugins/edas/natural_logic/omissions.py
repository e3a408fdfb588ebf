"""Proves a pair neutral where H omits words under a negation, whatever those words mean."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.differences import middle
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.safety import is_safe_omission
from eop_plugins.edas.natural_logic.steps import Step, composed, operator_names
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py.toolkit.polarity import Polarity

_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "VERB"})
_NO_LIMITS = vocabulary.EMPHATIC.union(vocabulary.NEGATIVE_POLARITY, vocabulary.NEGATIVES)
_JOINING = frozenset({"CCONJ", "SCONJ"})


def omission(t: Wording, h: Wording) -> Step | None:
    """The one step from T to H, if H is T without one stretch of words in a downward position.

    Whatever they mean, T denies something with them and H denies it without, so H does not follow:
    "has no fake passport" does not entail "has no passport". The reverse would need their meaning.
    """
    changed = middle(t.words, h.words)
    if changed.h or not changed.t or t.negations or h.negations:
        return None
    span = t.tokens(changed.t)
    tokens = t.analysis.tokens[span.start : span.stop]
    # A conjunction at either end adds a conjunct. One further in is part of the restriction.
    joins = any(end.pos in _JOINING and end.lemma != "that" for end in (tokens[0], tokens[-1]))
    limits = tokens[0].lemma not in vocabulary.NON_RESTRICTIVE and _NO_LIMITS.isdisjoint(
        token.lemma for token in tokens
    )
    if joins or not limits or _CONTENT.isdisjoint(token.pos for token in tokens):
        return None
    above = [s for s in t.scopes if span.start in s.tokens and s.operator.start not in span]
    if composed(above) is not Polarity.DOWNWARD or not is_safe_omission(t, span, above):
        return None
    edit = Edit(span, h.tokens(changed.h), Change.BROADER, Reason.OTHER_WORDS)
    return Step(edit, Polarity.DOWNWARD, operator_names(t, above), tuple(above))


def omitted_bound(t: Wording, h: Wording) -> Step | None:
    """The one step from "up to 40 jobs will go" to "40 jobs will go".

    Under a permission the bound can be reached, and H then follows: "may borrow up to 6 books".
    """
    changed = middle(t.words, h.words)
    words = " ".join(t.words[changed.t.start : changed.t.stop])
    if changed.h or words not in vocabulary.UPPER_BOUNDS or t.negations or h.negations:
        return None
    span, tokens = t.tokens(changed.t), t.analysis.tokens
    counted = any(token.pos == "NUM" for token in tokens[span.stop : span.stop + 2])
    # In "went up to 40" the words are no bound. What "holds up to 40" does hold 40.
    moves = span.start > 0 and tokens[span.start - 1].lemma in vocabulary.MOVING
    offers = any(token.lemma in vocabulary.PERMISSIVE | vocabulary.HOLDING for token in tokens)
    governed = any(span.start in s.tokens and s.operator.start not in span for s in t.scopes)
    if not counted or moves or offers or governed:
        return None
    edit = Edit(span, h.tokens(changed.h), Change.INDEPENDENT, Reason.NUMBER)
    return Step(edit, Polarity.UPWARD, (), ())
