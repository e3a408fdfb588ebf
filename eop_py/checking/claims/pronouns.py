"""Replaces pronouns with the phrases that they refer to."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from eop_py.checking.claims.sentence import Sentence
from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS, extent

_GROUPS = {
    **dict.fromkeys(("it", "its"), "thing"),
    **dict.fromkeys(("he", "his", "she", "her"), "person"),
    **dict.fromkeys(("they", "their"), "plural"),
}
_CLAUSES = frozenset({Role.COMPLEMENT_CLAUSE, Role.ADVERBIAL_CLAUSE})
_OBJECTS = frozenset({Role.OBJECT})
_ASKED = SUBJECTS | {Role.OBJECT, Role.PREPOSITION_OBJECT}
_IMPERSONAL = frozenset({"be", "seem", "appear", "take", "turn", "remain", "look", "help", "cost"})
_OPENING_NAME = re.compile(r"(?:[^,]{1,40}, )?[Tt]he ([A-Z][\w-]*(?: [A-Z\d][\w.-]*)*) [a-z]")
_TIMES_AND_AMOUNTS = frozenset({"DATE", "TIME", "MONEY", "PERCENT"})
_FIRST_WORDS = frozenset({"The", "A", "An", "This", "These", "That", "Those", "Our", "Your"})


class Referent(NamedTuple):
    phrase: str
    groups: frozenset[str]
    """Which pronouns can stand for it."""
    is_subject: bool


Choose = Callable[[Sequence[str], str], str]
"""Takes candidate phrases, likeliest first, and a sentence. Returns the phrase that it is about."""


def resolve_pronouns(
    sentence: Sentence, earlier: Sequence[Referent], choose: Choose
) -> list[Referent]:
    """Replace each clause's subject pronoun, and return the referents for the next sentence.

    `earlier` is the result for the previous sentence. A pronoun stays if no referent agrees with
    it.
    """
    referents = list(earlier)
    for verb in _clauses(sentence):
        subject = sentence.subject(verb)
        own: list[Referent] = []
        if subject is not None:
            pronoun = next(iter(sentence.dependents(subject, {Role.POSSESSOR})), subject)
            group = _GROUPS.get(sentence.tokens[pronoun].word.lower())
            fitting = [referent for referent in referents if group in referent.groups]
            if (
                group
                and fitting
                and fitting[0].is_subject
                and _refers_back(sentence, pronoun, verb)
            ):
                # A name that may be a person's is "it" only if nothing else can be.
                things = [each for each in fitting if "person" not in each.groups]
                fitting = things if group == "thing" and things else fitting
                phrase = choose([referent.phrase for referent in fitting], sentence.text)
                sentence.replaced[pronoun] = phrase if pronoun == subject else f"{phrase}'s"
                own.append(Referent(phrase, frozenset({group}), True))
            if pronoun != subject or not group:
                own += _referent(sentence, subject, is_subject=True)
        if own:
            referents = own
        elif verb == sentence.root:
            referents = _opening_name(sentence)
        for noun in sentence.dependents(verb, _OBJECTS):
            referents += _referent(sentence, noun, is_subject=False)
    return referents


def asked_about(question: Sentence) -> list[Referent]:
    """What a pronoun in the answer may refer to: the question's subject, then its other nouns."""
    roles = question.analysis.roles
    nouns = sorted(
        (at for at, role in enumerate(roles) if role in _ASKED),
        key=lambda at: roles[at] not in SUBJECTS,
    )
    return [
        referent._replace(phrase=re.sub(r"(?i)^my\b", "your", referent.phrase))
        for noun in nouns
        if question.tokens[extent(question.analysis, noun).start].tag not in ("WDT", "WP", "WRB")
        for referent in _referent(question, noun, is_subject=True)
    ]


def _opening_name(sentence: Sentence) -> list[Referent]:
    """Parsers often miss the subject of "The Model 3 costs $9", taking its verb for a noun."""
    name = _OPENING_NAME.match(sentence.text)
    return [Referent(f"the {name[1]}", frozenset({"thing"}), True)] if name else []


def _clauses(sentence: Sentence) -> Iterator[int]:
    verbs = [sentence.root]
    for verb in verbs:
        yield verb
        verbs += sentence.dependents(verb, {Role.CONJUNCT})


def _refers_back(sentence: Sentence, pronoun: int, verb: int) -> bool:
    """Whether the pronoun refers to an earlier sentence.

    It does not in "It is easy to use", or in "When the hub starts, it beeps".
    """
    tokens = sentence.tokens
    if tokens[pronoun].word.lower() == "it" and tokens[verb].lemma in _IMPERSONAL:
        complements = sentence.dependents(verb, _CLAUSES)
        if any(
            at > verb and _opens_with(sentence, at, ("to", "that", "for", "if", "whether"))
            for at in complements
        ):
            return False
    if tokens[pronoun].word.lower() == "it" and tokens[verb].tag == "VBN":
        return not sentence.dependents(verb, {Role.COMPLEMENT_CLAUSE})
    before = range(pronoun) if verb == sentence.root else ()
    return not any(
        sentence.analysis.roles[at] in SUBJECTS and tokens[at].pos != "PRON" for at in before
    )


def _opens_with(sentence: Sentence, head: int, words: Sequence[str]) -> bool:
    return sentence.tokens[extent(sentence.analysis, head).start].word.lower() in words


def _referent(sentence: Sentence, noun: int, *, is_subject: bool) -> list[Referent]:
    token = sentence.tokens[noun]
    negated = sentence.dependents(noun, {Role.NEGATION})
    is_model = token.pos == "NUM" and noun > 0 and sentence.tokens[noun - 1].pos == "PROPN"
    if not (token.pos in ("NOUN", "PROPN") or is_model) or negated:
        return []
    entity = next(
        (span.label for span in sentence.analysis.entities if span.start <= noun < span.end), ""
    )
    if entity in _TIMES_AND_AMOUNTS:
        return []
    if token.tag == "NNS" or sentence.dependents(noun, {Role.CONJUNCT}):
        groups = {"plural"}
    elif token.pos == "PROPN":
        # An entity recogniser often takes a product or a firm for a person, and the reverse.
        has_article = sentence.dependents(noun, {Role.DETERMINER})
        groups = {"thing", "person"} if entity == "PERSON" and not has_article else {"thing"}
    else:
        groups = {"thing"}
    first, space, rest = sentence.noun_phrase(noun).partition(" ")
    first = (
        "the" if first.lower() in ("a", "an") else first.lower() if first in _FIRST_WORDS else first
    )
    return [Referent(first + space + rest, frozenset(groups), is_subject)]
