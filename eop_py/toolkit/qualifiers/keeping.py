"""Whether a hypothesis keeps a qualifier, in the same words or in others."""

from eop_py.core.roles import Role
from eop_py.toolkit.qualifiers.matching import Match
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.statements import content
from eop_py.toolkit.qualifiers.tree import SUBJECTS
from eop_py.toolkit.qualifiers.vocabulary import Words

_CONDITIONAL = Words("suppositions", "time_conditions", "exceptions")
_AUDIENCES = Words("audiences")
_UNIVERSALS = Words("universals")
_FREQUENCIES = Words("usual_frequencies", "rare_frequencies")


def is_dropped(cue: Cue, match: Match, verb: int) -> bool:
    """`verb` heads the clause of the text that the cue qualifies."""
    statement = match.statement
    if cue.kind in (QualifierKind.CONDITION, QualifierKind.LIMIT):
        return _drops_limit(cue, match, verb)
    if cue.kind is QualifierKind.RESTRICTION:
        return not _is_weaker(match, verb) and not _has_new_limit(match, verb)
    if cue.kind is QualifierKind.QUANTIFIER:
        insists = statement.is_universal or not cue.weak
        weakened = statement.is_existential or statement.tree.has(_FREQUENCIES, statement.sentence)
        return insists and not weakened and not _is_weaker(match, verb)
    if statement.is_hedged or statement.tree.is_imperative(statement.verb):
        return False
    if cue.kind is QualifierKind.HEDGE:
        return _drops_hedge(cue, match)
    return not statement.is_reported


def _drops_hedge(cue: Cue, match: Match) -> bool:
    statement, h = match.statement, match.statement.tree
    if match.repeats(cue.span) or (statement.is_existential and not statement.is_universal):
        return False
    if not cue.weak:
        return True
    if match.tree.word(cue.span.start) in ("can", "should"):
        return statement.is_certain or "always" in map(h.word, statement.tokens)
    group = h.verb_group(statement.verb)
    return h.is_event(statement.verb) and h.tokens[group[-1]].tag != "VBG"


def _drops_limit(cue: Cue, match: Match, verb: int) -> bool:
    statement, h = match.statement, match.statement.tree
    if cue.weak and not _insists(match):
        return False
    if not content(match.tree, cue.span) and len(cue.span) <= 2:
        # The statement is the condition itself.
        return not (
            statement.is_hedged
            or h.is_imperative(statement.verb)
            or h.has(_CONDITIONAL, statement.sentence)
        )
    if match.repeats(cue.span) or _is_weaker(match, verb) or _has_new_limit(match, verb):
        return False
    return not statement.is_existential or _insists(match)


def _insists(match: Match) -> bool:
    """Whether the statement has a word such as "always" that the text lacks."""
    h, t = match.statement.tree, match.tree
    return h.has(_UNIVERSALS, match.statement.tokens) and not t.has(_UNIVERSALS, match.sentence)


def _is_weaker(match: Match, verb: int) -> bool:
    """ "You may get a refund" is true if you get one on some condition."""
    h, own = match.statement.tree, match.statement.verb
    possible = ("can", "may", "might", "could")
    if h.is_negated(own) or _insists(match):
        return False
    if h.modal(own) in possible[1:]:
        return match.tree.modal(verb) != h.modal(own)
    return h.modal(own) == "can" and match.tree.modal(verb) not in possible and not _permits(match)


def _permits(match: Match) -> bool:
    return any(
        match.tree.tokens[at].lemma in ("allow", "permit", "entitle") for at in match.sentence
    )


def _has_new_limit(match: Match, verb: int) -> bool:
    """Whether words that the text lacks stand where they could restate its qualifier."""
    h, statement = match.statement.tree, match.statement
    core = h.core(statement.verb)
    for at in match.new_words:
        if at in core or h.tokens[at] in _AUDIENCES:
            continue
        if any(h.tokens[other] in _UNIVERSALS for other in h.children(at)):
            continue
        if h.roles[at] in SUBJECTS and h.heads[at] == statement.verb:
            # A new subject renames the old one, unless the old one is still there.
            subject = match.tree.subject(verb)
            if h.tokens[at].tag == "NNS" and (subject is None or match.repeats([subject])):
                return True
        elif (
            h.roles[at] is not Role.ADVERBIAL
            or h.tokens[at].pos != "ADV"
            or h.word(at).endswith("ly")
        ):
            return True
    return False
