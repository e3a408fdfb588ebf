"""The effect of adding words. Most modifiers narrow the meaning, but "fake" does not."""

import re
from collections.abc import Sequence

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.circumstances import is_time
from eop_plugins.edas.natural_logic.conjuncts import COORDINATORS, conjunct
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.punctuation import is_set_off
from eop_plugins.edas.natural_logic.relations import Addition, Change, Reason
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role, Token
from eop_py.toolkit.polarity import FINITE, NOUNS, VERBS, extent

_MODIFYING = frozenset(
    {
        Role.MODIFIER,
        Role.COMPOUND,
        Role.ADVERBIAL,
        Role.PREPOSITION,
        Role.RELATIVE_CLAUSE,
        Role.ADVERBIAL_CLAUSE,
    }
)
_BY_ROLE = {
    Role.NUMBER: Reason.NUMERAL,
    Role.OBJECT: Reason.OBJECT,
    Role.POSSESSOR: Reason.NOUN_MODIFIER,
    Role.COMPOUND: Reason.NOUN_MODIFIER,
    Role.RELATIVE_CLAUSE: Reason.CLAUSE,
    Role.ADVERBIAL_CLAUSE: Reason.CLAUSE,
}
_MANNER_ADVERB = re.compile(r"[a-z]+(?<!ing)(?<!ed)(?<!ab)ly")
_DESCRIBING = vocabulary.DESCRIPTIVE | vocabulary.INTENSIFIERS
_AFTER_EVEN = frozenset({"if", "though", "when", "so", "as", "number", "numbers"})
_NOMINAL = frozenset({Role.OBJECT, Role.PREPOSITION_OBJECT, Role.SUBJECT})
_PARTICIPLES = frozenset({"VBN", "VBG"})
_CLOSING = (["at", "all"], ["yet"], ["again"], ["anymore"], ["either"])
_RELATIVISERS = frozenset({"who", "which", "that", "whose", "whom", "where"})
_FACTUAL = frozenset({"because", "while", "after", "before", "when", "since", "although", "where"})


def addition(side: Wording, positions: range, meanings: Meanings) -> Addition | None:
    words = side.words[positions.start : positions.stop]
    if "-" in (words[0], words[-1], side.word(positions.start - 1), side.word(positions.stop)):
        return None
    if words[0] in COORDINATORS or words[-1] in COORDINATORS:
        return conjunct(side, positions)
    if side.word(positions.start - 1) in COORDINATORS and not side.word(positions.stop):
        return None
    span = side.tokens(positions)
    negated = bool(side.negations) or not vocabulary.NEGATIVES.keys().isdisjoint(
        side.words[: positions.start]
    )
    if " ".join(words) in vocabulary.IDLE:
        return Addition(Change.EQUAL, Reason.EMPHASIS) if negated else None
    if " ".join(words) in vocabulary.EVERYWHERE:
        return None
    if vocabulary.EMPHATIC.issuperset(words):
        return _emphasis(side, positions)
    if _is_aside(side, span):
        return Addition(Change.NARROWER, Reason.ASIDE)
    if (noun := _modified_noun(side.analysis, span)) is not None:
        licensed = _restricts_noun(side.analysis.tokens, span, noun, meanings)
        reason = _premodifier(side.analysis.tokens[span.start : span.stop])
        strict = " ".join(words) not in vocabulary.UNDERSTOOD
        return Addition(Change.NARROWER, reason, strict) if licensed else None
    if _completes(side.analysis.tokens, span, meanings):
        return None
    roots = side.heads(span)
    parsed = roots and all(_is_modifier(side.analysis, root) for root in roots)
    if not (parsed or _looks_like_modifier(side, positions)):
        return None
    # "In any way" may not make a denial say less. Nor may a participle, as in "no bread left".
    strict = "any" not in words
    strict &= len(words) > 1 or side.analysis.tokens[span.start].tag != "VBN"
    strict &= words[0] not in vocabulary.NEGATIVE_POLARITY
    strict &= " ".join(words) not in vocabulary.UNDERSTOOD
    kind = _modifier_reason(side.analysis, span, roots[0] if parsed else span.start)
    return Addition(Change.NARROWER, kind, strict) if kind else None


def _emphasis(side: Wording, positions: range) -> Addition | None:
    """The effect of adding a word of emphasis, or None in an expression such as "even if"."""
    analysis, index = side.analysis, side.at[positions.start]
    word, following = side.words[positions.start], side.word(positions.stop)
    if word == "single":
        plain = side.word(positions.start - 1) in ("every", "each")
    else:
        plain = analysis.tokens[index].pos in ("ADV", "INTJ") and following not in _AFTER_EVEN
    return Addition(Change.NARROWER, Reason.EMPHASIS, strict=False) if plain else None


def _is_aside(side: Wording, span: range) -> bool:
    """Whether the span is a non-restrictive relative clause: "Al, [who paid], left"."""
    tokens, roots = side.analysis.tokens, side.heads(span)
    closed = span.stop == len(tokens) or tokens[span.stop].word in (",", ".")
    return (
        closed
        and is_set_off(side, span)
        and any(token.head < 0 and token.pos in VERBS for token in tokens)
        and tokens[span.start].lemma in ("who", "which")
        and [side.analysis.roles[root] for root in roots] == [Role.RELATIVE_CLAUSE]
    )


def _premodifier(tokens: Sequence[Token]) -> Reason:
    words = [token for token in tokens if token.word not in (",", "and")]
    if all(t.word.lower() in _DESCRIBING for t in words):
        return Reason.MODIFIER
    return Reason.NOUN_MODIFIER if words[-1].pos in NOUNS else Reason.OTHER_ADJECTIVE


def _modifier_reason(analysis: Analysis, span: range, root: int) -> Reason | None:
    """The Reason for a modifier that does not stand before a noun. None for an unknown adverb."""
    first, last = analysis.tokens[span.start], analysis.tokens[span[-1]]
    role = analysis.roles[root]
    if first.pos == "ADP":
        return Reason.PHRASE
    if role in _BY_ROLE:
        return _BY_ROLE[role]
    if first.lemma in _RELATIVISERS or first.tag in _PARTICIPLES:
        return Reason.CLAUSE
    if role is Role.ADVERBIAL:
        listed = is_time(last) or last.word.lower() in vocabulary.ADVERBS
        # After its verb and with no comma, an adverb says how, and is no comment on the sentence.
        after_verb = span.start > last.head and analysis.tokens[last.head].lemma != "be"
        manner = after_verb and bool(_MANNER_ADVERB.fullmatch(last.word))
        return (
            Reason.ADVERB if listed or manner or (len(span) > 1 and last.lemma == "well") else None
        )
    return Reason.OTHER_ADJECTIVE if role is Role.MODIFIER else None


def _completes(tokens: Sequence[Token], span: range, meanings: Meanings) -> bool:
    """Whether the words around the span need it for their sense: "good [at chess]"."""
    first = tokens[span.start]
    if [token.lemma for token in tokens[span.start : span.stop][:3]] == ["to", "do", "with"]:
        return True
    if first.tag == "TO":
        return any(token.lemma in vocabulary.NEEDING for token in tokens[: span.start])
    if not span.start:
        # An opening phrase may set a frame: "in the film, he dies".
        return first.pos == "ADP"
    if first.pos == "NUM":
        return any(token.pos == "NUM" for token in tokens[max(span.start - 2, 0) : span.start])
    if first.pos != "ADP":
        return False
    before = tokens[span.start - 1]
    if before.pos == "AUX" and all(token.pos == "PUNCT" for token in tokens[span.stop :]):
        return True  # Without it, "none of them are" refers back to something else.
    predicative = (
        before.pos in ("ADJ", "ADV") and span.start > 1 and tokens[before.head].pos == "AUX"
    )
    selected = before.pos == "ADJ" and first.head == span.start - 1
    # "Built in" is a phrasal verb, but not before a year.
    phrasal = (
        before.pos == "VERB" and not is_time(tokens[span[-1]]) and meanings.is_term(before, first)
    )
    return predicative or selected or phrasal


def _modified_noun(analysis: Analysis, span: range) -> int | None:
    """The noun that the span premodifies, if there is one: "car" in "a [red] car"."""
    tokens, roles = analysis.tokens, analysis.roles
    # A number is part of a modifier in "a two-door car".
    words = span[2:] if len(span) > 2 and tokens[span[1]].word == "-" else span
    if not all(_can_premodify(tokens[index]) for index in words) or _is_adverb(tokens[span[-1]]):
        return None
    if tokens[span.start].tag in _PARTICIPLES and roles[span.start] not in _MODIFYING:
        return None
    last = tokens[span[-1]]
    if last.pos in NOUNS and roles[span[-1]] not in (Role.COMPOUND, Role.MODIFIER):
        return None
    for index in range(span.stop, len(tokens)):
        token = tokens[index]
        if token.pos in ("NOUN", "PROPN") or (roles[index] in _NOMINAL and last.head == index):
            return index
        if not _can_premodify(token):
            break
    return None


def _is_adverb(token: Token) -> bool:
    return token.pos == "ADV" and token.lemma not in vocabulary.DESCRIPTIVE


def _can_premodify(token: Token) -> bool:
    return (
        token.pos in ("ADJ", "NOUN", "PROPN", "ADV")
        or token.tag in _PARTICIPLES
        or token.word in ("-", ",", "and")
    )


def _restricts_noun(tokens: Sequence[Token], span: range, noun: int, meanings: Meanings) -> bool:
    """Whether the span narrows its noun, as in "[red] car" and unlike "[toy] car"."""
    if any(vocabulary.licenses_nothing(tokens[index]) for index in span):
        return False
    last, head = tokens[span[-1]], tokens[noun]
    if "".join(tokens[index].word.lower() for index in span) in vocabulary.NON_SUBSECTIVE:
        return False
    if any(
        tokens[index].lemma in vocabulary.COMMENTS and tokens[index].pos == "ADJ" for index in span
    ):
        return False
    if span.start > 1 and tokens[span.start - 2].lemma in ("such", "so", "what"):
        return False
    if head.lemma in ("time", "while") and tokens[span.start - 1].lemma == "a":
        return False  # "For a time" and "for a long time" are both idioms.
    # North Korea is not a kind of Korea, nor an ice cream truck a kind of ice truck.
    if last.word[0].isupper() and tokens[span.stop].word[0].isupper():
        return False
    before = tokens[span.start - 1] if span.start else None
    if before and before.head in span and meanings.is_term(before, tokens[span.start]):
        return False
    if any(tokens[i].lemma in vocabulary.MATERIALS for i in span) and meanings.has_likenesses(head):
        return False
    return not meanings.is_idiom(last, tokens[span.stop])


def _is_modifier(analysis: Analysis, root: int) -> bool:
    """Whether the phrase under `root` is an optional, restrictive modifier: "left [at noon]"."""
    tokens, role = analysis.tokens, analysis.roles[root]
    phrase = extent(analysis, root)
    start = next(index for index in phrase if tokens[index].pos != "PUNCT")
    first = tokens[start]
    if role in (Role.MODIFIER, Role.COMPOUND) and root < tokens[root].head:
        return False  # `_restricts_noun` judges these.
    if role is Role.NUMBER:
        counted = tokens[tokens[root].head]
        return len(phrase) == 1 and counted.tag == "NNS" and first.lemma not in ("zero", "0")
    if role is Role.OBJECT:
        return tokens[tokens[root].head].lemma in vocabulary.OPTIONAL_OBJECT
    if role is Role.POSSESSOR:
        return tokens[tokens[root].head].pos == "NOUN"
    if role not in _MODIFYING and not (role is Role.AGENT and first.lemma == "by"):
        return False
    if tokens[tokens[root].head].pos == "NUM" and root < tokens[root].head:
        return False
    # A noun before an adjective makes another word of it: "sugar free", "colour blind".
    if (
        tokens[root].pos in NOUNS
        and tokens[root].head == root + 1
        and tokens[root + 1].pos == "ADJ"
    ):
        return False
    if role is Role.ADVERBIAL_CLAUSE:
        return first.lemma in _FACTUAL or first.tag in ("TO", "VBG")
    if role is Role.RELATIVE_CLAUSE:
        return first.lemma not in vocabulary.NON_RESTRICTIVE
    if first.pos in ("ADP", "SCONJ") or role is Role.PREPOSITION:
        return _restrictive_preposition(tokens, range(start, phrase.stop))
    return not (vocabulary.licenses_nothing(first) or vocabulary.licenses_nothing(tokens[root]))


def _restrictive_preposition(tokens: Sequence[Token], span: range) -> bool:
    """Whether the prepositional phrase restricts, as "in Rome" does and "in theory" does not."""
    preposition = tokens[span.start].word.lower()
    before = tokens[span.start - 1].lemma if span.start else ""
    return (
        len(span) > 1
        and preposition not in vocabulary.NON_RESTRICTIVE
        and not (preposition == "of" and before in vocabulary.PARTITIVE)
        and not _is_hedge(preposition, tokens, span)
    )


def _is_hedge(preposition: str, tokens: Sequence[Token], span: range) -> bool:
    noun = tokens[span[-1]].lemma
    return (
        len(span) <= 3 and noun in vocabulary.HEDGING and (preposition != "of" or noun == "course")
    )


def _looks_like_modifier(side: Wording, positions: range) -> bool:
    """Whether the words look like a modifier, whatever the parse says: "a dog [in a hat] barked".

    They must end their clause or their subject.
    """
    tokens, span = side.analysis.tokens, side.tokens(positions)
    if positions.start == 0:
        return False
    following = tokens[span.stop] if span.stop < len(tokens) else None
    closing = side.words[positions.stop :] in _CLOSING
    first = tokens[span.start]
    # One prepositional phrase may also end where the next phrase begins.
    if following and first.pos == "ADP" and tokens[span[-1]].pos in NOUNS:
        closing |= following.pos in ("ADP", "SCONJ", "VERB") and following.lemma != "of"
    if following and not (closing or following.pos == "PUNCT" or following.tag in FINITE):
        return False
    if first.pos == "ADP":
        nominal = all(tokens[index].pos not in VERBS for index in span)
        return nominal and first.tag != "RP" and _restrictive_preposition(tokens, span)
    after_noun = tokens[span.start - 1].pos == "NOUN"
    return after_noun and len(span) > 1 and (first.lemma in _RELATIVISERS or first.tag == "VBG")
