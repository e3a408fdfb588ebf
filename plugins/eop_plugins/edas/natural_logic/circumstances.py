"""Tells the circumstances of an event, which can be dropped, from conditions, which cannot."""

import re

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.clauses import is_event
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_py import Analysis, Role, Token
from eop_py.toolkit.polarity import NOUNS, clause_of, dependent

_RECURRING = frozenset({"night", "dawn", "dusk"})
_YEAR = re.compile(r"1\d{3}|20\d\d")


def is_circumstance(analysis: Analysis, span: range, host: int, meanings: Meanings) -> bool:
    """Whether the phrase only says where, when or by whom one event took place: "met [in Rome]"."""
    tokens = analysis.tokens
    verb = clause_of(analysis, host)
    noun = _object(analysis, span)
    if noun is None or not is_event(analysis, verb) or noun.lemma in vocabulary.FRAMES:
        return False
    word = tokens[span.start].lemma
    if word in vocabulary.TIME_PREPOSITIONS and is_time(noun):
        # "At night", with no article, is every night.
        habit = noun.lemma in _RECURRING and len(span) == 2
        return not habit and (host == verb or tokens[host].lemma not in vocabulary.TIMES)
    if word == "during":
        return noun.tag == "NN" and tokens[span.start + 1].lemma in ("a", "an", "the")
    if any(token.pos == "CCONJ" for token in tokens[span.start : span.stop]):
        return False  # The parser may have taken the start of another clause for a conjunct.
    if tokens[verb].lemma in vocabulary.NEEDING_COMPLEMENT or is_time(noun):
        return False
    if word == "by":
        return (
            host == verb
            and tokens[verb].tag == "VBN"
            and (noun.tag == "NNP" or _is_thing(noun, meanings))
        )
    if word == "with":
        return tokens[host].pos == "NOUN" and meanings.is_physical(noun)
    complete = (
        host != verb
        or tokens[verb].lemma in vocabulary.INTRANSITIVE
        or dependent(analysis, verb, {Role.OBJECT, Role.PASSIVE_SUBJECT}) is not None
    )
    return complete and word in vocabulary.PLACE_PREPOSITIONS and _is_thing(noun, meanings)


def is_time(token: Token) -> bool:
    """Whether the token names one time, as "Sunday" does. The plural "Sundays" marks a habit."""
    return token.word.lower() in vocabulary.TIMES or bool(_YEAR.fullmatch(token.word))


def _is_thing(noun: Token, meanings: Meanings) -> bool:
    """Whether the noun is a physical thing or a known name. An unknown name may be a title."""
    if noun.tag == "NNP":
        return meanings.is_known(noun.lemma)
    return noun.tag == "NN" and meanings.is_physical(noun)


def _object(analysis: Analysis, span: range) -> Token | None:
    """The preposition's object, whichever of the two words the parser makes the head."""
    tokens = analysis.tokens
    for index in span[1:]:
        heads_phrase = tokens[index].head == span.start or tokens[span.start].head == index
        if heads_phrase and (tokens[index].pos in NOUNS or tokens[index].pos == "NUM"):
            return tokens[index]
    return None
