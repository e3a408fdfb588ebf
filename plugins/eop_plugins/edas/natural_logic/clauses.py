"""What a clause does: whether it asserts anything, and whether it reports a single event."""

from collections.abc import Iterator, Sequence

from eop_plugins.edas.natural_logic import vocabulary
from eop_py import Analysis, Role, Token
from eop_py.toolkit.polarity import FINITE, SUBJECTS, VERBS, dependent

_ASKING = frozenset({"who", "whom", "whose", "what", "which", "where", "when", "why", "how"})
_FEW_TOKENS = 7
_SUBJECT_SIGNS = SUBJECTS | {Role.EXPLETIVE}


def path_to_root(analysis: Analysis, index: int) -> Iterator[int]:
    """The token, its head, that head's head, and so on."""
    while index >= 0:
        yield index
        index = analysis.tokens[index].head


def is_question(text: str, analysis: Analysis) -> bool:
    """Whether the text is a question, even without a question mark: "did he pay", "who paid"."""
    tokens = analysis.tokens
    if "?" in text:
        return True
    if len(tokens) < 2:
        return False
    first, second = tokens[:2]
    if first.word.lower() in _ASKING:
        return second.tag in FINITE or first.word.lower() in ("how", "which", "whose")
    if first.pos != "AUX" or first.tag not in FINITE:
        return False
    # "Do not run" is an order.
    return first.word.lower() != "do" or second.lemma != "not"


def is_fragment(analysis: Analysis) -> bool:
    """Whether the text has no verb, like a heading.

    A short text does not count, because the parser may have missed its verb.
    """
    return len(analysis.tokens) > _FEW_TOKENS and all(t.pos not in VERBS for t in analysis.tokens)


def auxiliaries(analysis: Analysis, verb: int) -> list[Token]:
    """The verb's auxiliaries. In "was washed and dried", "dried" shares "was"."""
    tokens, roles = analysis.tokens, analysis.roles
    own = [tokens[c] for c in analysis.children[verb] if roles[c] in (Role.AUXILIARY, Role.COPULA)]
    shares = roles[verb] is Role.CONJUNCT and tokens[verb].head >= 0 and not own
    if shares and dependent(analysis, verb, SUBJECTS) is None:
        return auxiliaries(analysis, tokens[verb].head)
    return own


def is_statement(analysis: Analysis, verb: int) -> bool:
    """Whether the clause has a tense and a subject, unlike a heading or an order."""
    tokens, roles = analysis.tokens, analysis.roles
    if not any(token.tag in FINITE for token in [tokens[verb], *auxiliaries(analysis, verb)]):
        return False
    for index in path_to_root(analysis, verb):
        if dependent(analysis, index, _SUBJECT_SIGNS) is not None:
            return True
        if roles[index] is not Role.CONJUNCT:
            break
    return False


def is_event(analysis: Analysis, verb: int) -> bool:
    """Whether the clause reports an event ("she paid"), and not a state, rule or habit."""
    tokens = analysis.tokens
    token, before = tokens[verb], auxiliaries(analysis, verb)
    if token.pos != "VERB" or token.lemma in vocabulary.STATIVE or not is_statement(analysis, verb):
        return False
    if any(auxiliary.tag in ("MD", "TO") for auxiliary in before) or _is_habit(tokens):
        return False
    if not before:
        return token.tag == "VBD"
    progressive = token.tag == "VBG" or any(auxiliary.word == "being" for auxiliary in before)
    return progressive or before[0].tag == "VBD" or before[0].lemma == "have"


def _is_habit(tokens: Sequence[Token]) -> bool:
    return any(token.word.lower() in vocabulary.HABITUAL for token in tokens)


def is_state(analysis: Analysis, clause: int) -> bool:
    """Whether the clause describes a state with "be": "is open", "is closed", "was free"."""
    token = analysis.tokens[clause]
    if token.lemma == "be" or token.pos not in VERBS:
        return dependent(analysis, clause, {Role.EXPLETIVE}) is None
    passive = token.tag == "VBN" and any(h.lemma == "be" for h in auxiliaries(analysis, clause))
    return passive and not is_event(analysis, clause)


def offers_choice(analysis: Analysis, index: int) -> bool:
    """Whether a permission or an ability governs the token: "you may have [tea]"."""
    tokens = analysis.tokens
    return any(
        token.lemma in vocabulary.PERMISSIVE
        for above in path_to_root(analysis, index)
        for token in [tokens[above], *auxiliaries(analysis, above)]
        if above != index or token.pos in VERBS
    )
