"""What it means to add a conjunct, which narrows, or a disjunct, which broadens."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.relations import Addition, Change, Reason
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Role
from eop_py.toolkit.polarity import VERBS, dependent

COORDINATORS = frozenset({"and", "or", "but"})


def conjunct(side: Wording, positions: range) -> Addition | None:
    """The effect of adding words that begin or end with a coordinator: "sang [and danced]"."""
    analysis, span = side.analysis, side.tokens(positions)
    tokens = analysis.tokens
    leads = side.words[positions.start] in COORDINATORS
    coordinator = side.words[positions.start if leads else positions[-1]]
    if len(positions) < 2 or not (_is_last_conjunct if leads else _is_first_conjunct)(side, span):
        return None
    if any(token.word == "," for token in tokens[span.start : span.stop]):
        return None  # What follows the comma may be outside the conjunct.
    if leads and _shares_object(side, span):
        return None
    if coordinator == "or":
        vague = tokens[span[-1]].lemma in ("not", "so", "more", "less", "fewer")
        return None if vague else Addition(Change.BROADER, Reason.DISJUNCT)
    if any(token.lemma in vocabulary.COLLECTIVE for token in tokens):
        return None
    if all(tokens[index].pos not in VERBS for index in span):
        # "All cats and dogs" and "five cats and dogs" speak of more animals, not fewer.
        pooled = any(scope.restrictor and span.start in scope.tokens for scope in side.scopes)
        if pooled or coordinator == "but" or any(token.pos == "NUM" for token in tokens):
            return None
    return Addition(Change.NARROWER, Reason.CONJUNCT)


def _shares_object(side: Wording, span: range) -> bool:
    """Whether the span holds the object of the verb before it: "washed [or dried the cups]"."""
    analysis = side.analysis
    before, second = analysis.tokens[span.start - 1], span.start + 1
    transitive = dependent(analysis, second, {Role.OBJECT}) is not None
    return transitive and before.pos == "VERB" and before.lemma not in vocabulary.INTRANSITIVE


def _is_last_conjunct(side: Wording, span: range) -> bool:
    """Whether the span is a whole last conjunct: "tea [and cake]"."""
    tokens = side.analysis.tokens
    ends = span.stop == len(tokens) or tokens[span.stop].pos == "PUNCT"
    return span.start > 0 and (ends or len(span) == 2 or bool(side.heads(span)))


def _is_first_conjunct(side: Wording, span: range) -> bool:
    """Whether the span is a whole first conjunct: "[tea and] cake".

    The next conjunct must depend on the span's head, and not on a word deeper in the span.
    """
    analysis = side.analysis
    tokens, roles = analysis.tokens, analysis.roles
    verbs = [index for index in span if tokens[index].pos in VERBS]
    parallel = verbs == [span.start] and span.stop < len(tokens) and tokens[span.stop].pos == "VERB"
    return (
        len(span) == 2
        or parallel
        or any(
            roles[index] is Role.CONJUNCT
            and tokens[index].head in span
            and tokens[tokens[index].head].head not in span
            for index in range(span.stop, len(tokens))
        )
    )
