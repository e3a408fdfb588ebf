"""Which edits are safe where no operator governs them."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.circumstances import is_circumstance, is_time
from eop_plugins.edas.natural_logic.clauses import is_event, offers_choice, path_to_root
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.noun_phrases import Reference, reference
from eop_plugins.edas.natural_logic.relations import Change, Reason
from eop_plugins.edas.natural_logic.steps import Step
from eop_plugins.edas.natural_logic.upward import is_plainly_upward
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role, Token
from eop_py.toolkit.polarity import SUBJECTS, VERBS, clause_of, dependent

_RELATING = frozenset({Role.PREPOSITION, Role.POSSESSOR, Role.APPOSITION})


def is_safe_without_operators(
    side: Wording, span: range, host: int, step: Step, meanings: Meanings
) -> bool:
    """Whether the edit is safe. `span` holds its tokens, and `host` the word that they modify."""
    analysis, reason = side.analysis, step.edit.reason
    tokens, roles = analysis.tokens, analysis.roles
    clause = clause_of(analysis, host)
    if reason is Reason.OPPOSITE:
        return True
    if reason is Reason.NUMERAL:
        return roles[host] in SUBJECTS and is_event(analysis, clause) and span.start == 0
    if not (is_plainly_upward(side, host) or _is_quantified_verb(side, host, reason)):
        return False
    match reason:
        case Reason.MODIFIER | Reason.OTHER_ADJECTIVE | Reason.NOUN_MODIFIER:
            return _is_separable(analysis, span, host, reason, meanings)
        case Reason.PHRASE:
            return bool(side.heads(span)) and is_circumstance(analysis, span, host, meanings)
        case Reason.ADVERB:
            return _is_safe_adverb(analysis, span, host)
        case Reason.CLAUSE:
            described = tokens[host].pos == "NOUN" and bool(side.heads(span))
            return described and is_event(analysis, clause) and _is_indefinite(analysis, host)
        case Reason.CONJUNCT:
            return _is_distributive(side, span, host, meanings)
        case Reason.DISJUNCT:
            # Elsewhere "or" lists options, all of which hold: "we accept cash or cards".
            described = roles[host] is Role.PREDICATIVE and _is_descriptive(tokens[host])
            some = any(tokens[child].lemma == "some" for child in analysis.children[host])
            exists = some and (roles[host] in SUBJECTS or side.word(0) == "there")
            return (
                described
                or exists
                or is_event(analysis, clause)
                or _is_quantified_verb(side, host, reason)
            )
        case Reason.RELATED_NOUN:
            # A writer for a paper is no "person for" it.
            related = dependent(analysis, host, _RELATING) is not None
            return step.effect is Change.NARROWER or not (
                related and meanings.is_person(tokens[host])
            )
    return reason in (Reason.OBJECT, Reason.ARTICLE, Reason.RELATED_WORD)


def _is_descriptive(adjective: Token) -> bool:
    """Whether the adjective simply describes. Colours do not: a blue and white flag is not blue."""
    return adjective.lemma in vocabulary.DESCRIPTIVE and adjective.lemma not in vocabulary.COLOURS


def _is_indefinite(analysis: Analysis, noun: int) -> bool:
    return reference(analysis, noun) is Reference.INDEFINITE


def _is_quantified_verb(side: Wording, host: int, reason: Reason) -> bool:
    """Whether `host` is a verb with a quantified subject: "every guest [sang] or danced"."""
    analysis = side.analysis
    return (
        reason is Reason.DISJUNCT
        and analysis.tokens[host].pos in VERBS
        and (side.word(0) in vocabulary.QUANTIFIERS or analysis.tokens[0].pos == "NUM")
        and not offers_choice(analysis, host)
        and any(token.tag in ("VBD", "VBN") for token in analysis.tokens)
    )


def _is_separable(
    analysis: Analysis, span: range, noun: int, reason: Reason, meanings: Meanings
) -> bool:
    """Whether the words before a noun can be dropped. They cannot in "a used [car] dealer"."""
    tokens, roles = analysis.tokens, analysis.roles
    if any(tokens[index].lemma in vocabulary.FUNCTIONAL for index in span):
        return False
    before = tokens[span.start - 1] if span.start else None
    stacked = before is not None and (before.pos in ("ADJ", "NOUN", "PROPN", "ADV", "NUM", "CCONJ"))
    stacked = stacked or (before is not None and before.head == noun and before.pos == "VERB")
    if reason is Reason.MODIFIER:
        listed = before is not None and before.lemma in vocabulary.DESCRIPTIVE
        compound = roles[noun] is Role.COMPOUND and meanings.is_term(tokens[span[-1]], tokens[noun])
        return (listed or not stacked) and not compound
    if stacked or noun != span.stop or roles[noun] in (Role.COMPOUND, Role.MODIFIER):
        return False
    kind = reference(analysis, noun)
    # "Was [music] director" is a title.
    if kind is Reference.DEFINITE or (
        kind is Reference.BARE and roles[noun] is Role.PREDICATIVE and tokens[noun].tag == "NN"
    ):
        return False
    # An abstract noun is easily cancelled by its adjective: "a conditional offer".
    sort_of = reason is Reason.NOUN_MODIFIER and roles[noun] is Role.OBJECT
    return sort_of or meanings.is_physical(tokens[noun])


def _is_safe_adverb(analysis: Analysis, span: range, host: int) -> bool:
    """Whether the adverb can be dropped: "walked [slowly]", "[very] tall", "left [yesterday]"."""
    tokens = analysis.tokens
    last = tokens[span[-1]]
    if tokens[host].pos in ("ADJ", "ADV"):
        return (
            len(span) == 1
            and last.lemma in vocabulary.INTENSIFIERS
            and tokens[host].lemma not in vocabulary.FUNCTIONAL
        )
    if tokens[host].lemma in vocabulary.NEEDING_COMPLEMENT or tokens[host].pos != "VERB":
        return False
    if last.lemma in vocabulary.MANNER:
        return all(tokens[index].pos == "ADV" for index in span)
    if last.lemma in ("here", "there") and span.start < host:
        return False
    timed = is_time(last) or last.lemma in vocabulary.TIME_ADVERBS
    habit = tokens[span.start].lemma in ("every", "each", "per", "a")
    return timed and not habit and is_event(analysis, host)


def _is_distributive(side: Wording, span: range, host: int, meanings: Meanings) -> bool:
    """Whether what is said of "A and B" is true of each. It is not for "gin and tonic"."""
    analysis = side.analysis
    tokens, roles = analysis.tokens, analysis.roles
    if tokens[host].pos in VERBS:
        whole = bool(side.heads(span)) or (len(span) == 2 and tokens[span[-1]].pos == "CCONJ")
        return whole and is_event(analysis, host)
    words = [tokens[host], *tokens[span.start : span.stop + 1]]
    if tokens[host].pos == "ADJ":
        return all(_is_descriptive(token) for token in words if token.pos == "ADJ")
    first = next((i for i in path_to_root(analysis, host) if roles[i] is not Role.CONJUNCT), host)
    verb = tokens[clause_of(analysis, first)]
    return (
        roles[first] in (Role.OBJECT, Role.PREDICATIVE)
        and verb.lemma in vocabulary.EXISTENTIAL
        and bool(side.heads(span))
        and (span.stop == len(tokens) or tokens[span.stop].pos not in (*VERBS, "NOUN"))
        and not meanings.is_known(" ".join(t.word.lower() for t in tokens[host : span.stop]))
    )
