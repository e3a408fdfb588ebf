"""Words dropped from under a negation, whose relation to the rest no rule can name.

Whatever they mean, T denies something with them and H denies it without, so H does not follow:
"has no fake passport" does not entail "has no passport". The reverse would need their meaning.
"""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.differences import middle
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.safety import is_safe_omission
from eop_plugins.edas.natural_logic.steps import Step, composed, operator_names
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py.toolkit.polarity import Polarity

_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "VERB"})
_NO_LIMITS = vocabulary.NON_RESTRICTIVE.union(
    vocabulary.EMPHATIC, vocabulary.NEGATIVE_POLARITY, vocabulary.NEGATIVES
)
_JOINING = frozenset({"CCONJ", "SCONJ"})


def omission(t: Wording, h: Wording) -> Step | None:
    """The one step from T to H, if H is T without one stretch of words in a downward position."""
    changed = middle(t.words, h.words)
    if changed.h or not changed.t or t.negations or h.negations:
        return None
    span = t.tokens(changed.t)
    tokens = t.analysis.tokens[span.start : span.stop]
    if _CONTENT.isdisjoint(token.pos for token in tokens) or any(
        (token.pos in _JOINING and token.lemma != "that") or token.lemma in _NO_LIMITS
        for token in tokens
    ):
        return None
    above = [s for s in t.scopes if span.start in s.tokens and s.operator.start not in span]
    if composed(above) is not Polarity.DOWNWARD or not is_safe_omission(t, span, above):
        return None
    edit = Edit(span, h.tokens(changed.h), Change.BROADER, Reason.OTHER_WORDS)
    return Step(edit, Polarity.DOWNWARD, operator_names(t, above), tuple(above))
