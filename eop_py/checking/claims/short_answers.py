"""Reads a short answer together with its question, as one statement."""

import re

from eop_py.checking.claims.sentence import Sentence
from eop_py.core.roles import Role
from eop_py.toolkit.documents import split_sentences
from eop_py.toolkit.polarity import NOUNS, SUBJECTS, extent

YES_OR_NO = re.compile(
    r"(?P<word>yes|yep|yeah|no|nope|(?:unfortunately|sadly|i['\u2019]m afraid) not|"
    r"not (?:quite|really|exactly))(?:[,.!:;]|\s[-\u2013\u2014]|$)\s*",
    re.IGNORECASE,
)
PARTLY = re.compile(
    r"(?i)(?:partly|partially|possibly|probably|maybe|sort of|yes and no|it depends|"
    r"not necessarily|not yet|not always)\W*"
)
"""A reply that means nothing without the explanation that follows it."""

ECHO = re.compile(
    r"(?:it|he|she|they|you|we|there) (?:is|are|was|were|do|does|did|can|ca|will|wo|has|have|may)"
    r"(?: ?not|n['\u2019]t)?\W*",
    re.IGNORECASE,
)
"""The "it does" of "Yes, it does", which says no more than the "Yes"."""

ASSENT = re.compile(r"(?i)(?:sure(?: thing)?|of course|certainly|absolutely|definitely)\W*")
MAY_BE_REQUEST = re.compile(r"(?i)(?:can|could|will|would|may) (?:you|i (?:ask|get|have))\b")
"""After one of these, "Of course!" may only agree to answer."""
REQUEST = re.compile(r"(?i)(?:can|could|will|would) you (?:please )?(?:help|tell|explain|assist)")

_SECOND_QUESTION = re.compile(r"\b(?:and|or) (?:do|does|did|can|is|are|will) (?:I|you|we|it|the)\b")
_FINAL_AUXILIARY = re.compile(r" (?:do|does|did|is|are|was|were|has|have|will|must)[.!]?$")
_WH_WORDS = frozenset({"what", "which", "who", "whom", "whose", "when", "where", "why", "how"})
_TIMES = frozenset({"every", "next", "last", "today", "tomorrow", "yesterday", "daily"})
_OTHER_PERSON = {"i": "you", "me": "you", "my": "your", "am": "are"}


def question_in(message: str) -> str:
    """The last sentence that asks something, without the greetings and thanks around it."""
    sentences = [message[start:end] for start, end in split_sentences(message)]
    return next((each for each in reversed(sentences) if "?" in each), sentences[-1])


def confirmed(question: Sentence, affirm: bool) -> str | None:
    """Turn "Is it open?" into "it is open" or "it is not open". Other questions give None."""
    tokens = question.tokens
    opens_with_verb = tokens[0].pos == "AUX" or tokens[0].lemma in ("do", "be", "have")
    is_simple = opens_with_verb and not _SECOND_QUESTION.search(question.text)
    statement = _uninverted(question, 0, negate=not affirm) if is_simple else None
    return statement and f"{statement}."


def is_subject_with_auxiliary(question: Sentence, reply: Sentence) -> bool:
    """Whether the reply is like "The school does", to a question like "Who pays?"."""
    asks_for_subject = question.tokens[0].word.lower() in ("who", "which", "what")
    return asks_for_subject and len(reply.tokens) < 8 and bool(_FINAL_AUXILIARY.search(reply.text))


def completed(question: Sentence, reply: Sentence) -> str:
    """Combine "How long is the trip?" and "An hour." into the statement "the trip is an hour"."""
    tokens, answer = question.tokens, _FINAL_AUXILIARY.sub("", reply.lowered).rstrip(".! ")
    is_adverbial = reply.tokens[0].pos in ("ADP", "SCONJ", "ADV") or reply.tokens[0].lemma in _TIMES
    fallback = f"{question.text.rstrip('?.')}? {answer}."
    wh_word = next(
        (at for at, token in enumerate(tokens[:3]) if token.word.lower() in _WH_WORDS), None
    )
    verb = next(
        (
            at
            for at, token in enumerate(tokens)
            if token.pos == "AUX" or token.tag in ("VBZ", "VBP", "VBD")
        ),
        None,
    )
    if wh_word is None or verb is None or verb <= wh_word:
        return fallback
    phrase = [token.word.lower() for token in tokens[wh_word:verb]]
    if phrase[:2] == ["how", "many"] and not answer.lower().endswith(phrase[-1]):
        answer = " ".join([answer, *phrase[2:]])
    elif wh_word and not is_adverbial:
        answer = f"{question.written(range(wh_word)).lower()} {answer}"
    elif not is_adverbial:
        answer = f"{_preposition(phrase, answer)} {answer}".lstrip()
    is_main_verb = tokens[verb].lemma not in ("be", "do") and tokens[verb].pos != "AUX"
    if not is_main_verb and (statement := _uninverted(question, verb, negate=False)):
        return f"{statement} {answer}."
    if phrase[0] in ("what", "which", "who") or phrase[:2] == ["how", "many"]:
        return f"{answer} {_rest(question, range(verb, len(tokens)))}."
    return fallback


def _uninverted(question: Sentence, verb: int, *, negate: bool) -> str | None:
    """The question from `verb` on, with its subject moved before that verb."""
    roles = question.analysis.roles
    kinds = SUBJECTS | {Role.EXPLETIVE}
    if question.tokens[verb].lemma == "be":
        kinds |= {Role.PREDICATIVE}  # parsers disagree on which side of "What is X" is the subject
    tokens, end = question.tokens, len(roles) - (roles[-1] is Role.PUNCTUATION)
    nouns = [at for at in range(verb + 1, end) if tokens[at].pos in NOUNS]
    heads = [at for at in nouns if roles[at] in kinds or tokens[at].head < 0]
    head = next((at for at in heads if extent(question.analysis, at).start <= verb + 1), None)
    if head is None and tokens[verb].lemma == "do" and nouns[-1:] == [end - 1] and len(nouns) > 1:
        head = end - 1
    if head is None:
        return None
    stop = extent(question.analysis, head).stop
    if stop >= end and tokens[verb].lemma == "do" and tokens[end - 2].word == "-":
        stop = end - 3  # the main verb has a hyphen, as in "does the plan auto-renew"
    elif stop >= end and tokens[verb].lemma != "be":
        stop = head  # the parser took the main verb, as in "did the ferry start", for a noun
    elif stop >= end and verb == 0:
        stop = head + 1  # the parser took the predicate of "Is the pool open" for a noun
    subject = range(verb + 1, max(stop, verb + 2))
    auxiliary = question.tokens[verb].word.lower()
    auxiliary = _OTHER_PERSON.get(auxiliary, auxiliary) + " not" * negate
    predicate = _rest(question, range(subject.stop, len(roles)))
    words = (_rest(question, subject), "" if auxiliary == "do" else auxiliary, predicate)
    return " ".join(filter(None, words))


def _rest(question: Sentence, span: range) -> str:
    words = question.written(span).rstrip("?.! ").split()
    return " ".join(_OTHER_PERSON.get(word.lower(), word) for word in words)


def _preposition(phrase: list[str], answer: str) -> str:
    if phrase[0] == "why":
        return "because of"
    if phrase[-1] == "time" or (
        phrase[0] == "when" and re.search(r"(?i)\d:\d|[\d ][ap]\.?m\b|noon|o.clock", answer)
    ):
        return "at"
    if phrase[0] == "when" and re.search(r"day\b|(?<!\d)\d\d?(?!\d)", answer):
        return "on"
    return "in" if phrase[0] in ("when", "where") or phrase[-1] == "year" else ""
