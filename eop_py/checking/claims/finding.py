"""From an answer's segments to its claims."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from eop_py.checking.claims.clauses import facts
from eop_py.checking.claims.framing import announces_a_list, asserted, lists_sources, topic
from eop_py.checking.claims.pronouns import Choose, Referent, asked_about, resolve_pronouns
from eop_py.checking.claims.sentence import Sentence
from eop_py.checking.claims.short_answers import (
    ASSENT,
    ECHO,
    MAY_BE_REQUEST,
    PARTLY,
    REQUEST,
    YES_OR_NO,
    completed,
    confirmed,
    is_subject_with_auxiliary,
    question_in,
)
from eop_py.core.analysis import Analysis
from eop_py.core.pairs import normalise
from eop_py.toolkit.documents import Kind, Segment, content_terms

Parse = Callable[[Sequence[str]], Mapping[str, Analysis]]

_MAX_SHORT_ANSWER_WORDS = 14
_MAX_OPENING_ANSWER_WORDS = 7
_MAX_FRAGMENT_WORDS = 16
_MAX_CHOICE_WORDS = 60
_LABELLED = re.compile(r"(?P<label>[^:.,;]{1,50}): (?P<rest>\S+(?: \S+){4,})")
_INCOMPLETE_ENDING = re.compile(
    r"(?i)\b(?:includes?|including|are|is|were|as|like|to|by|for|of|with|can|should|must|need|has|have|offers?)$"
)
_ONE_OF = re.compile(r"\b(?:one|either) of (?:the following|these)(?: [a-z]+s\b(?<!\bis))?")
_OPENS_WITH_SUBJECT = re.compile(r"(?:It|They|He|She|[Tt]he [A-Z][\w -]+ [a-z]+s) \S")
_QUALIFIES = re.compile(
    r"(?i)\b(?:if|unless|but|only|provided|as long as|except|when|once|although|though)\b"
)
_CONDITION = re.compile(r"(?i)(?:if|when|unless|for|in|on|during|under|with|without)\b[^,]*,?$")


@dataclass(frozen=True, slots=True)
class Claim:
    """A segment of the answer. It is supported if each of its facts is."""

    start: int
    end: int
    facts: tuple[str, ...]
    """Statements that can each be read alone. It is empty if the segment asserts nothing."""


def find_claims(
    segments: Sequence[Segment], question: str | None, parse: Parse | None, choose: Choose
) -> list[Claim]:
    """Return a claim for each segment. Without `parse`, the segments are not rewritten."""
    if parse is None:
        return [Claim(s.start, s.end, _as_written(s, question, len(segments))) for s in segments]
    message = normalise(question or "")
    question = message and question_in(message)
    is_alone = len(segments) == 1
    is_reply = question and segments and (is_alone or not MAY_BE_REQUEST.match(question))
    if is_reply and ASSENT.fullmatch(segments[0].text):
        segments = [replace(segments[0], text="Yes."), *segments[1:]]  # "Of course!" means yes.
    texts = [_asserted_text(segment) for segment in segments]
    is_explained = any(texts[1:])
    if question and is_explained and (PARTLY.fullmatch(texts[0]) or ECHO.fullmatch(texts[0])):
        texts[0] = ""
    analyses = parse([text for text in (message, question, *texts) if text])
    reader = _ClaimReader(
        Sentence(question, analyses[question]) if question else None,
        asked_about(Sentence(message, analyses[message])) if message else [],
        choose,
        is_explained=is_explained,
    )
    claims = []
    for at, (segment, text) in enumerate(zip(segments, texts, strict=True)):
        found = reader.yes_or_no(segment)
        if text and (choice := _as_one_choice(segment, segments)):
            found.append(choice)
        elif text:
            sentence = Sentence(text, analyses[text])
            following = segments[at + 1 : at + 2]
            if not (following and _only_introduces(segment, sentence, following[0], analyses)):
                found += reader.facts(segment, sentence)
        distinct = dict.fromkeys(map(_as_sentence, found))
        claims.append(Claim(segment.start, segment.end, tuple(distinct)))
    return claims


def _as_written(segment: Segment, question: str | None, count: int) -> tuple[str, ...]:
    if segment.kind in (Kind.HEADING, Kind.CODE) or segment.text.endswith(("?", ":", "\uff1f")):
        return ()
    is_short_answer = question and count == 1 and len(segment.text.split()) < 5
    return (f"{question} {segment.text}" if is_short_answer else segment.reading,)


def _asserted_text(segment: Segment) -> str:
    if segment.kind is Kind.CODE or any(map(lists_sources, segment.context[-1:])):
        return ""
    text = asserted(segment.text)
    if (reply := YES_OR_NO.match(text)) and segment.kind is Kind.PROSE:
        text = "" if ECHO.fullmatch(text, reply.end()) else asserted(text[reply.end() :])
    labelled = _LABELLED.fullmatch(text)
    # In "Rest well: Sleep helps the body to heal", the label is only a title.
    if (
        labelled
        and labelled["rest"][0].isupper()
        and labelled["rest"].endswith(".")
        and segment.kind is Kind.ITEM
    ):
        return f"{labelled['label']}: {asserted(labelled['rest'])}"
    return text


def _as_one_choice(item: Segment, segments: Sequence[Segment]) -> str | None:
    """Join the items after a lead-in such as "You need one of these:" with "or".

    No single item is required, so they must be checked together.
    """
    if item.kind is not Kind.ITEM or not (choice := _ONE_OF.search(item.lead_in)):
        return None
    items = [each.text.rstrip(".,;") for each in segments if each.lead_in == item.lead_in]
    if sum(len(each.split()) for each in items) > _MAX_CHOICE_WORDS:
        return None
    listed = " or ".join(
        re.sub(r"^(?:An?|The|Your)\b", lambda m: m[0].lower(), each) for each in items
    )
    return asserted(
        f"{item.lead_in[: choice.start()]}{listed}{item.lead_in[choice.end() :]}".rstrip(":")
    )


def _only_introduces(
    segment: Segment, sentence: Sentence, following: Segment, analyses: Mapping[str, Analysis]
) -> bool:
    """Whether a heading or a lead-in only introduces what follows, and states no fact itself."""
    has_figure = re.search(r"\d", sentence.text) is not None
    if segment.kind is Kind.HEADING:
        has_price = re.search(r"[$£€]\d|\d ?%", sentence.text)
        # A parser also takes a title such as "Audit logs" for a statement.
        has_verb = len(sentence.tokens) > 3 or any(token.pos == "AUX" for token in sentence.tokens)
        return not (has_price or (sentence.is_statement and has_verb))
    if not (sentence.text.endswith(":") or following.lead_in.endswith(f"{segment.text}:")):
        return False
    if announces_a_list(sentence.text):
        return True
    item = _asserted_text(following)
    is_read_with_item = item and not _stands_alone(following, Sentence(item, analyses[item]))
    is_complete = sentence.is_statement and not _INCOMPLETE_ENDING.search(sentence.text.rstrip(":"))
    points_ahead = re.search(r"(?i)\b(?:following|follows?|these|below)\b", sentence.text)
    return bool(is_read_with_item or not is_complete or (points_ahead and not has_figure))


def _stands_alone(segment: Segment, sentence: Sentence) -> bool:
    # A parser takes an item such as "Audit logs" for a sentence.
    if segment.lead_in and len(sentence.text.split()) < 4 and not sentence.text.endswith("."):
        return False
    is_step = sentence.is_instruction and len(sentence.tokens) > 3
    is_long = len(sentence.text.split()) > _MAX_FRAGMENT_WORDS
    return segment.kind is not Kind.ROW and (sentence.is_statement or is_step or is_long)


class _ClaimReader:
    """Reads an answer's segments in order, since each may refer to earlier ones."""

    def __init__(
        self,
        question: Sentence | None,
        referents: list[Referent],
        choose: Choose,
        *,
        is_explained: bool,
    ) -> None:
        """`is_explained` is whether the answer asserts anything after its first segment."""
        self._is_explained = is_explained
        self._question = question
        self._choose = choose
        self._referents = referents
        self._is_first = True

    def yes_or_no(self, segment: Segment) -> list[str]:
        """Return the statement that an opening "Yes" or "No" makes, given the question."""
        reply = YES_OR_NO.match(asserted(segment.text))
        if not (reply and self._question and self._is_first):
            return []
        self._is_first = False
        word = reply["word"]
        if REQUEST.match(self._question.text):
            return []
        rest = reply.string[reply.end() :]
        is_long = len(rest.split()) > 3
        if is_long and (_QUALIFIES.search(rest) or _covers(rest, self._question.text)):
            return []  # The rest of the sentence gives the full answer, with any conditions.
        statement = confirmed(self._question, affirm=word.lower().startswith("y"))
        if not statement and (self._is_explained or is_long):
            return []  # A judge misreads a question with "No" after it, so leave it to the rest.
        return [statement or f"{self._question.text} {word}."]

    def facts(self, segment: Segment, sentence: Sentence) -> list[str]:
        is_first, self._is_first = self._is_first, False
        question = self._question if is_first or segment.kind is Kind.ITEM else None
        if question and is_subject_with_auxiliary(question, sentence):
            return [completed(question, sentence)]
        lead_in = topic(segment.lead_in)
        stands_alone = _stands_alone(segment, sentence)
        if stands_alone or segment.kind is Kind.PROSE:
            self._referents = resolve_pronouns(sentence, self._referents, self._choose) or (
                [] if stands_alone else self._referents
            )
        if stands_alone:
            goes_on = _INCOMPLETE_ENDING.search(lead_in) and (
                not sentence.is_statement or re.search(r"\d", lead_in)
            )
            opening = f"{lead_in}: " if goes_on or _CONDITION.match(lead_in) else ""
            return [opening + fact for fact in map(asserted, facts(sentence)) if fact]
        if lead_in:
            return [_after_lead_in(lead_in, segment, sentence)]
        is_opening = self._is_explained and segment.kind is Kind.PROSE
        most_words = _MAX_OPENING_ANSWER_WORDS if is_opening else _MAX_SHORT_ANSWER_WORDS
        if question and _is_short_answer(sentence, question, most_words):
            return [completed(question, sentence)]
        heading = topic(segment.headings[-1]) if segment.headings else ""
        text = sentence.written(range(len(sentence.tokens)))
        return [": ".join(filter(None, (heading, segment.speaker, text)))]


def _after_lead_in(lead_in: str, item: Segment, sentence: Sentence) -> str:
    filled = replace(item, text=sentence.lowered, lead_in=f"{lead_in}:", headings=(), speaker="")
    if not filled.context:
        return filled.statement
    if _INCOMPLETE_ENDING.search(lead_in):
        return f"{lead_in} {sentence.lowered}"
    return f"{lead_in}: {sentence.text}"


def _is_short_answer(sentence: Sentence, question: Sentence, most_words: int) -> bool:
    """Whether this is a short answer, and not a sentence whose verb the parser missed."""
    words, asked = sentence.text.lower().split(), question.text.lower()
    repeats_question = len(words) > 4 and " ".join(words[:4]) in asked
    is_sentence = repeats_question or _OPENS_WITH_SUBJECT.match(sentence.text)
    is_short = len(words) <= most_words and ": " not in sentence.text
    return is_short and not is_sentence and not asked.startswith("how to")


def _covers(reply: str, question: str) -> bool:
    """Whether the reply has the question's names and figures, such as "Sunday" or "3 kg"."""
    specific = " ".join(word for word in question.split()[1:] if not word.islower())
    return set(content_terms(specific)) <= set(content_terms(reply))


def _as_sentence(text: str) -> str:
    text = text[0].upper() + text[1:] if text.split()[0].islower() else text
    return text if text[-1] in '.!"”' else f"{text.rstrip(',;:')}."
