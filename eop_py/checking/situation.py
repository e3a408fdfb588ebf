"""Finds what a question says of the asker's own case, such as "I am 21".

An answer may rely on that as well as on its sources. It may not rely on what the asker believes or
has heard, since a checker must catch an answer that agrees with a false premise.
"""

import re

from eop_py.core.pairs import normalise

_SENTENCE = re.compile(r"\S.*?(?:[.!?]+(?= |$)|$)")
_ASKING = re.compile(
    r"(?i)(?:^|[,;:] (?:(?:so|and|but) )?| (?:so|and|but|-) )"
    r"(?:what|whats|how|when|where|why|which|who|can|could|do|does|did|is|are|am|will|would|should)"
    r"\b(?!['\u2019]t| not)|"
    r" (?:what|whats|how|(?:can|could|do|am|will|should) (?:i|we))\b|, so\b"
)
_BELIEF = re.compile(
    r"(?i)\b(?:hear|heard|read|think|thought|believe|assum\w+|guess\w*|understand|understood|told|"
    r"said|says?|saw|know|remember|expect\w*|suppos\w+|apparently|since|because|entitled|allowed|"
    r"eligible|qualify|owed|covered|includes?|can|(?:i|we)(?:['\u2019]?ll| will| should)? get)\b"
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|im|ive|me|my|mine|we|us|our)\b")
_WITHOUT_SUBJECT = re.compile(r"(?i)(?:just |only )?(?:[a-z]+ed|got|lost|bought|paid|drove|have)\b")
_REQUEST = re.compile(
    r"(?i)(?:please )?(?:tell|give|show|walk|catch|help|compare|explain|summari[sz]e|list|describe|"
    r"find|write|remind|send)\b"
)
_SECOND_PERSON = {
    "i": "you",
    "me": "you",
    "my": "your",
    "mine": "yours",
    "am": "are",
    "i was": "you were",
    "im": "you're",
    "i'm": "you're",
    "ive": "you've",
    "we": "you",
    "us": "you",
    "our": "your",
    "you": "we",
    "your": "our",
}
# "9 am" and "the US" have no pronoun.
_PERSON = re.compile(
    rf"(?i)(?<!\d )\b(?!(?-i:US)\b)(?:{'|'.join(sorted(_SECOND_PERSON, key=len, reverse=True))})\b"
)
_MAX_LENGTH = 400


def situation_in(question: str) -> str:
    """Return the asker's statements about their own case, in the second person, or ""."""
    found = []
    for sentence in _SENTENCE.findall(normalise(question).replace("\u2019", "'")):
        asking = _ASKING.search(sentence)
        # A question with no question word asks for agreement: "I have 60 days, right?"
        stated = sentence[: asking.start()] if asking else "" if "?" in sentence else sentence
        stated = re.sub(r"(?i)^if ", "", stated).rstrip(".!, ")
        if _WITHOUT_SUBJECT.match(stated):
            stated = f"I {stated[0].lower()}{stated[1:]}"
        if _FIRST_PERSON.search(stated) and not (_BELIEF.search(stated) or _REQUEST.match(stated)):
            found.append(stated)
    situation = " ".join(map(_addressed, found))
    return situation if len(situation) <= _MAX_LENGTH else ""


def _addressed(statement: str) -> str:
    text = _PERSON.sub(lambda word: _SECOND_PERSON.get(word[0].lower(), word[0]), statement)
    return f"{text[0].upper()}{text[1:]}."
