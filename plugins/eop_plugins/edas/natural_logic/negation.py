"""Takes off the negations that deny a sentence as a whole, so that the rest can be compared."""

from eop_plugins.edas.natural_logic.vocabulary import NEGATIVES
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role
from eop_py.toolkit.polarity import DEFINITE, SUBJECTS, clause_of, dependent, extent

_FRAMES = [
    ["it", "is", *middle.split(), "that"]
    for middle in ("not true", "not the case", "false", "untrue")
]
_SIGNS = frozenset({*NEGATIVES, "false", "untrue"})
_INDEFINITE = ("some", "any", "every", "no", "one", "many", "several", "few", "most", "all")
_ARGUMENTS = SUBJECTS | {Role.OBJECT, Role.PREDICATIVE, Role.ROOT}
_NO_DENIAL = frozenset({"only", "just", "longer", "more", "less", "fewer", "doubt", "matter"})
_ADJUNCTS = frozenset({Role.ADVERBIAL, Role.ADVERBIAL_CLAUSE, Role.COMPLEMENT_CLAUSE})
_UNDENIED = frozenset({"some", "someone", "something", "several", "many"})
_OPEN_MODALS = frozenset({"may", "might"})
_STRONG_MODALS = frozenset({"must", "should", "shall", "ought", "need"})


def take_off_negations(t: Wording, h: Wording) -> bool:
    """Removes the sentence negations from both sides, if the two differ in their negations.

    Returns False if what is left cannot be compared.
    """
    if [w for w in t.words if w in _SIGNS] == [w for w in h.words if w in _SIGNS]:
        return True
    for side in (t, h):
        framed = _take_off_frame(side)
        _take_off_word(side, framed)
    if not (t.words and h.words):
        return False
    if (len(t.negations) + len(h.negations)) % 2:
        return True
    # Negations cancel only if each just denies the rest. "Must not" says more than that.
    return all(
        _STRONG_MODALS.isdisjoint(side.words) and side.word(0) != "a"
        for side in (t, h)
        if side.negations
    )


def set_aside_negations(t: Wording, h: Wording) -> bool:
    """Drops the scopes of the removed negations, if one sentence denies the other.

    Returns False if a negation is in the scope of another operator.
    """
    denied = (len(t.negations) + len(h.negations)) % 2
    for side in (t, h):
        others = [s for s in side.scopes if not any(s.operator.start in n for n in side.negations)]
        if any(negation.start in scope.tokens for scope in others for negation in side.negations):
            return False
        if denied:
            side.scopes = [s for s in side.scopes if s.polarity is None or s in others]
    return True


def take_off_there_is(t: Wording, h: Wording) -> None:
    """Makes "there is a dog barking" and "a dog is barking" the same words."""
    opening = [side for side in (t, h) if side.words[:2] == ["there", "is"]]
    if len(opening) == 1:
        opening[0].remove(0, 2)
        other = h if opening[0] is t else t
        for position, word in enumerate(other.words):
            token = other.analysis.tokens[other.at[position]]
            if word == "is" and (token.head < 0 or other.analysis.tokens[token.head].head < 0):
                other.remove(position, position + 1)
                break


def _take_off_frame(side: Wording) -> int:
    """Removes an opening such as "it is not true that". Returns the token where the rest begins."""
    for frame in _FRAMES:
        if side.words[: len(frame)] == frame and len(side.words) > len(frame):
            side.negations.append(side.tokens(range(len(frame))))
            side.remove(0, len(frame))
            return side.at[0]
    return 0


def _take_off_word(side: Wording, start: int) -> None:
    """Removes the first negative word if it denies the whole sentence. "Never" leaves "ever"."""
    position = next((at for at, word in enumerate(side.words) if word in NEGATIVES), None)
    if position is None or not _denies_all(side, position, start):
        return
    side.negations.append(side.tokens(range(position, position + 1)))
    word = side.words[position]
    if word == "no" and side.word(position + 1) == "one":
        side.remove(position + 1, position + 2)
        word = "nobody"
    if NEGATIVES[word]:
        side.words[position] = NEGATIVES[word]
    else:
        side.remove(position - (side.word(position - 1) in ("do", "did")), position + 1)


def _denies_all(side: Wording, position: int, start: int) -> bool:
    """Whether the negative word denies the whole sentence: "the shop is [not] open"."""
    analysis, index = side.analysis, side.at[position]
    tokens, roles = analysis.tokens, analysis.roles
    clause = clause_of(analysis, index)
    if tokens[clause].head >= start or side.word(position + 1) in _NO_DENIAL:
        return False
    if not _OPEN_MODALS.isdisjoint(side.words) or _has_alternative(analysis, clause):
        return False
    if any(roles[c] in _ADJUNCTS for c in analysis.children[clause] if start <= c < index):
        return False
    if position == 0 or side.words[0] == "there":
        return position <= 2
    if side.words[position] in ("not", "never"):
        if tokens[index].head != clause or not _UNDENIED.isdisjoint(side.words[position:]):
            return False
    elif roles[tokens[index].head if side.words[position] == "no" else index] not in _ARGUMENTS:
        return False
    subject = dependent(analysis, clause, SUBJECTS)
    return subject is not None and refers(analysis, subject)


def _has_alternative(analysis: Analysis, clause: int) -> bool:
    """Whether "or" joins another clause to this one: "he did not call or she missed it"."""
    conjunct = dependent(analysis, clause, {Role.CONJUNCT})
    return conjunct is not None and any(
        analysis.tokens[index].lemma == "or" for index in range(clause, conjunct)
    )


def refers(analysis: Analysis, subject: int) -> bool:
    """Whether the subject names one particular thing. In entailment data, "a man" does."""
    tokens = analysis.tokens
    phrase = extent(analysis, subject)
    first = tokens[phrase.start]
    if any(tokens[index].lemma == "or" for index in phrase):
        return False
    if first.lemma in ("a", "an"):
        return tokens[subject].tag == "NN" and tokens[subject].lemma not in ("lot", "few")
    if first.pos in ("PRON", "PROPN"):
        return not first.lemma.startswith(_INDEFINITE)
    return first.lemma in DEFINITE
