"""Whether a hypothesis keeps a qualifier, in the same words or in others."""

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS
from eop_py.toolkit.qualifiers.conditions import conditions
from eop_py.toolkit.qualifiers.matching import Match, stems
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.vocabulary import Words

_AUDIENCES = Words("audiences")
_UNIVERSALS = Words("universals")
_CERTAINTIES = Words("certainties")
_EXISTENTIALS = Words("existentials", "usual_frequencies", "rare_frequencies")
_PLACES = Words("place_adverbs")
_PERMISSIONS = Words("permissions")
_HEDGES = Words(
    "possibility_modals",
    "hedging_adverbs",
    "hedging_predicates",
    "hedging_adjectives",
    "arrangements",
    "other_hedges",
    "rare_frequencies",
    "doubting_predicates",
    "doubting_adverbs",
)
_REPORTS = Words("reporting", "doubtful_sources", "unreal_settings")


def is_dropped(cue: Cue, match: Match, verb: int) -> bool:
    """Whether the hypothesis drops the cue.

    `verb` heads the text's clause that the cue qualifies.
    """
    h, own = match.statement.tree, match.statement.verb
    if cue.supposed or cue.kind in (QualifierKind.ATTRIBUTION, QualifierKind.QUESTION):
        left_open = h.is_imperative(own) or conditions(h, match.statement.sentence)
        repeated = cue.kind is QualifierKind.ATTRIBUTION and match.repeats(cue.span)
        return not (left_open or repeated or match.has_own(_HEDGES) or match.has_own(_REPORTS))
    if cue.kind is QualifierKind.HEDGE:
        return not (h.is_imperative(own) or match.has_own(_HEDGES)) and _drops_hedge(cue, match)
    if _has_other_number(cue, match) or _is_added_next(cue, match):
        return False
    if not _adds_universal(match) and (
        cue.weak or match.adds(_EXISTENTIALS) or _is_weaker(match, verb)
    ):
        return False
    if cue.kind is QualifierKind.QUANTIFIER:
        return not h.has(_EXISTENTIALS, match.statement.tokens)
    return not (
        match.repeats(cue.span) or _has_new_limit(match, verb) or _keeps_parallel(cue, match)
    )


def _is_added_next(cue: Cue, match: Match) -> bool:
    """Whether H's next sentence gives the qualifier: "This is for members only"."""
    h, words = match.statement.tree, stems(match.tree, cue.span)
    following = h.sentence_from.get(match.statement.sentence.stop, range(0))
    return 2 * len(words & stems(h, following)) > len(words)


def _has_other_number(cue: Cue, match: Match) -> bool:
    """Whether a new quantity may restate one in the cue. The quantities EDA compares those."""
    h, t = match.statement.tree, match.tree
    counted = any(t.tokens[at].pos == "NUM" for at in cue.span)
    return counted and any(h.tokens[at].pos == "NUM" for at in match.new_words)


def _keeps_parallel(cue: Cue, match: Match) -> bool:
    """Whether the statement has the other limit of "$5 for children and $9 for adults"."""
    t, start = match.tree, cue.span.start
    return any(
        t.roles[at] is Role.PREPOSITION
        and t.word(at) == t.word(start)
        and Role.COORDINATOR in t.roles[min(at, start) : max(at, start)]
        and match.repeats(t.children(at, Role.PREPOSITION_OBJECT) or [at])
        for at in match.sentence
    )


def _drops_hedge(cue: Cue, match: Match) -> bool:
    """Whether the statement is too certain for the hedge: "might close" to "will close"."""
    h, own = match.statement.tree, match.statement.verb
    if match.repeats(cue.span) or (match.adds(_EXISTENTIALS) and not _adds_universal(match)):
        return False
    if not cue.weak:
        return True
    if match.tree.tokens[cue.span.start].tag == "MD":
        return match.adds(_CERTAINTIES) or _adds_universal(match)
    # What is arranged will happen, but it has not happened yet.
    return h.is_event(own) and h.tokens[h.verb_group(own)[-1]].tag != "VBG"


def _adds_universal(match: Match) -> bool:
    """Whether the statement has a word such as "always" that the text lacks."""
    h, t = match.statement.tree, match.tree
    theirs = set(map(t.word, match.sentence))
    return any(
        (h.tokens[at] in _UNIVERSALS or h.word(at) == "never")
        and h.word(at) not in theirs
        and h.word(at - 1) not in ("not", "n't", "almost", "nearly")
        for at in match.statement.tokens
    )


def _is_weaker(match: Match, verb: int) -> bool:
    """Whether the statement only says "may", which is true if it holds on some condition."""
    h, t, own = match.statement.tree, match.tree, match.statement.verb
    if h.modal(own) not in ("can", "may", "might", "could") or h.is_negated(own):
        return False
    both_permit = h.modal(own) in ("can", "may") and (
        t.modal(verb) in ("can", "may")
        or t.has(_PERMISSIONS, match.sentence)
        or any(t.word(at).endswith(("able", "ible")) for at in t.core(verb))
    )
    return not both_permit and t.modal(verb) != h.modal(own)


def _has_new_limit(match: Match, verb: int) -> bool:
    """Whether the statement has new words that could restate the qualifier."""
    h, statement = match.statement.tree, match.statement
    core = h.core(statement.verb)
    for at in match.new_words:
        general = h.tokens[at] in _AUDIENCES or h.has(_UNIVERSALS, h.children(at))
        limiting = h.word(at).endswith("ly") or h.tokens[at] in _PLACES
        plain_adverb = h.tokens[at].pos == "ADV" and not limiting
        if at in core or general or plain_adverb:
            continue
        if h.roles[at] not in SUBJECTS or h.heads[at] != statement.verb:
            if h.roles[at] is not Role.COMPOUND or h.heads[at] not in core:
                return True
            continue
        # A new subject renames the old one, unless the old one is still there.
        subject = match.tree.subject(verb)
        if h.tokens[at].tag == "NNS" and (subject is None or match.repeats([subject])):
            return True
    return False
