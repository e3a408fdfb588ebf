"""Finds, in an analysed text, the phrases that the knowledge has entries for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from eop_py.contracts.knowledge import Word, canonical_spelling
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Analysis, Token
from eop_py.core.explanation import Offsets
from eop_py.core.pairs import has_words
from eop_py.core.roles import Role
from eop_py.toolkit.lexical import closed_spelling, is_content

_LONGEST_RUN = 12
"""The most tokens without a space between them that are read as one word."""
_FARTHEST_PARTICLE = 12
"""How many tokens a particle may be from its verb, when there is no parse to link them."""
_PARTICLE_TAGS = frozenset({"RP", "PTKVZ"})
_PREFIXING_LANGUAGES = frozenset({"de", "nl"})
"""In these languages a separable verb is listed as one word: "ruft an" is "anrufen"."""
_NOUNS = frozenset({"NOUN", "PROPN"})
_IN_NOUN_PHRASE = _NOUNS | {"DET", "PRON", "ADJ", "NUM"}
_NOT_WORDS = frozenset({"PUNCT", "SYM", "X"})
_HYPHENS = frozenset("-\u2010\u2011")
_HYPHEN_OR_FINAL_STOP = re.compile(r"[-\u2010\u2011]|\w\.(?!\S)")

_Candidate = tuple[str, Sequence[int]]
"""A spelling that a resource may know, and the tokens that it stands for."""


class Phrase(NamedTuple):
    """One or more tokens of a text that are looked up together."""

    word: Word
    """The entry, as `Knowledge.relate` takes it."""
    tokens: tuple[int, ...]
    """Their indices, in order. A particle may stand apart from its verb."""
    head: int
    """The index of the token that stands for the phrase in the sentence."""

    @classmethod
    def of(cls, analysis: Analysis, index: int) -> Self:
        """Return one token as it is looked up: by its lemma."""
        token = analysis.tokens[index]
        return cls(Word(token.lemma, token.pos), (index,), index)

    def places(self, analysis: Analysis) -> tuple[Offsets, ...]:
        """Return the offsets of each unbroken stretch of the phrase."""
        places: list[Offsets] = []
        for index in self.tokens:
            token = analysis.tokens[index]
            start = places.pop()[0] if index - 1 in self.tokens else token.start
            places.append((start, token.end))
        return tuple(places)

    def quote(self, analysis: Analysis) -> str:
        """Return the phrase as it is written, less any words between a verb and its particle."""
        tokens = [analysis.tokens[index] for index in self.tokens]
        return tokens[0].word + "".join(
            " " * (token.start != before.end) + token.word for before, token in pairwise(tokens)
        )


def find_phrases(analyses: Sequence[Analysis], knowledge: Lexicon) -> list[list[Phrase]]:
    """Return, for each analysis, every phrase in it that `knowledge` knows. They may overlap.

    A phrase is found as written or with its words lemmatised, with hyphens or spaces, and with a
    verb apart from its particle. A single token is among them only under a spelling other than its
    lemma, or if it is a word that was tagged as punctuation or a symbol. An analysis needs lemmas,
    and dependencies make particles and heads surer.
    """
    if not knowledge.has_phrases:
        return [[] for _ in analyses]
    distinct = {id(analysis): analysis for analysis in analyses}
    readings = {key: _readings(analysis.tokens) for key, analysis in distinct.items()}
    every = [reading for found in readings.values() for reading in found]
    spellings = {token.word for reading in every for token in reading.tokens}
    spellings |= {token.lemma for reading in every for token in reading.tokens}
    spellings |= {spelling for reading in every for spelling, _ in reading.runs}
    firsts = sorted({_first_word(spelling) for spelling in spellings})
    longest = dict(zip(firsts, knowledge.longest_phrases(firsts), strict=True))
    limits = {spelling: longest[_first_word(spelling)] for spelling in spellings}

    candidates = {
        key: [*_unbroken(readings[key], limits), *_with_particles(analysis)]
        for key, analysis in distinct.items()
    }
    asked = dict.fromkeys(spelling for found in candidates.values() for spelling, _ in found)
    known = knowledge.phrases(list(asked))
    phrases = {
        key: _phrases(distinct[key], (each for each in found if each[0] in known))
        for key, found in candidates.items()
    }
    return [phrases[id(analysis)] for analysis in analyses]


def has_outer_hyphen(word: str) -> bool:
    """Return whether it begins or ends with one, which no spelling may lose: "-5", "A-"."""
    return word[:1] == "-" or word[-1:] == "-"


_canonical = lru_cache(50_000)(canonical_spelling)


class _Reading(NamedTuple):
    """One way to divide a text into words."""

    tokens: Sequence[Token]
    runs: list[_Candidate]
    spans: Sequence[range] | None = None
    """The analysis's tokens that each of these stands for, if they are not its own."""


def _readings(tokens: Sequence[Token]) -> list[_Reading]:
    """As tokenised, and with "e-mail" as "email" and without the full stop in "vitamin C."."""
    readings = [_Reading(tokens, list(_runs(tokens)))]
    if _HYPHEN_OR_FINAL_STOP.search(" ".join([token.word for token in tokens])):
        spans = _hyphenated_words(tokens)
        joined = [_joined(tokens[span.start : span.stop]) for span in spans]
        readings.append(_Reading(joined, list(_runs(joined)), spans))
    return readings


def _hyphenated_words(tokens: Sequence[Token]) -> list[range]:
    """The tokens in order, with those that a hyphen joins in one range."""
    spans: list[range] = []
    for index, token in enumerate(tokens):
        joined = (
            index > 1
            and tokens[index - 1].word in _HYPHENS
            and tokens[index - 2].end + 1 == tokens[index - 1].end == token.start
            and tokens[index - 2].word[-1:].isalpha()
            and token.word[:1].isalpha()
        )
        if joined:
            spans[-2:] = [range(spans[-2].start, index + 1)]
        else:
            spans.append(range(index, index + 1))
    return spans


def _joined(parts: Sequence[Token]) -> Token:
    last = parts[-1]
    if len(parts) == 1 and (
        last.word.isalnum() or not has_words(last.word) or has_outer_hyphen(last.word)
    ):
        return last
    stem = "".join(part.word for part in parts[:-1])
    word, lemma = (
        closed_spelling(stem + ending).removesuffix(".") for ending in (last.word, last.lemma)
    )
    return last._replace(word=word, lemma=lemma, start=parts[0].start)


def _unbroken(readings: Sequence[_Reading], limits: Mapping[str, int]) -> Iterator[_Candidate]:
    own, *others = readings
    yield from _stretches(own.tokens, own.runs, limits)
    for tokens, runs, spans in others:
        assert spans
        for spelling, span in _stretches(tokens, runs, limits):
            yield spelling, range(spans[span[0]].start, spans[span[-1]].stop)
        for token, span in zip(tokens, spans, strict=True):
            if token is not own.tokens[span.start] and token.lemma:
                yield token.lemma, span


def _first_word(spelling: str) -> str:
    return _canonical(spelling).partition(" ")[0]


def _runs(tokens: Sequence[Token]) -> Iterator[_Candidate]:
    """Words that the tokeniser split, without their hyphens: "wifi" for "wi-fi", and "c++"."""
    for start, (token, following) in enumerate(pairwise(tokens)):
        if (
            token.end != following.start
            or not _canonical(token.word)
            or has_outer_hyphen(token.word)
        ):
            continue
        written = token.word
        for last in range(start + 1, min(start + _LONGEST_RUN, len(tokens))):
            if tokens[last].start != tokens[last - 1].end:
                break
            if _canonical(tokens[last].word):
                for ending in dict.fromkeys((tokens[last].word.lower(), tokens[last].lemma)):
                    yield closed_spelling(written + ending), range(start, last + 1)
            written += tokens[last].word


def _stretches(
    tokens: Sequence[Token], runs: Iterable[_Candidate], limits: Mapping[str, int]
) -> Iterator[_Candidate]:
    """Each unbroken stretch that is no longer than some entry that begins as it does."""
    sizes = [max(limits[token.word], limits[token.lemma]) for token in tokens]
    for spelling, span in runs:
        if limits[spelling]:
            yield spelling, span
            sizes[span[0]] = max(sizes[span[0]], limits[spelling])
    for start, size in enumerate(sizes):
        if size:
            yield from _beginning_at(tokens, start, size)


def _beginning_at(tokens: Sequence[Token], start: int, size: int) -> Iterator[_Candidate]:
    """Yields each stretch as written, and with its first, last or all words lemmatised."""
    first = tokens[start]
    written, lemma = _canonical(first.word), _canonical(first.lemma)
    if not written:
        return
    if not has_outer_hyphen(first.word):
        if written != first.lemma:
            yield written, (start,)
        if lemma != first.lemma or _is_mistagged(first):
            yield lemma, (start,)
    elif written[:1].isdigit():  # A minus sign. Before a letter it may be a dash.
        return
    head_first, lemmas = lemma, lemma
    words, hyphen = written.count(" ") + 1, False
    for last in range(start + 1, min(start + size * _LONGEST_RUN, len(tokens))):
        token = tokens[last]
        word, spaced = _canonical(token.word), token.start != tokens[last - 1].end
        if spaced and (hyphen or not word):  # A dash separates two phrases.
            return
        if not word:
            hyphen = True
            continue
        gap, hyphen = " " * (spaced or hyphen), False
        words += len(gap) + word.count(" ")
        if words > size:
            return
        word, lemma = gap + word, gap + _canonical(token.lemma)
        span = range(start, last + 1)
        yield written + word, span
        if lemma != word:
            yield written + lemma, span
        written, head_first, lemmas = written + word, head_first + word, lemmas + lemma
        if head_first != written:
            yield head_first, span
        if lemmas != head_first:
            yield lemmas, span


def _is_mistagged(token: Token) -> bool:
    """Whether it is a word such as ".NET" that the tagger took for none, so that EDAs skip it."""
    return token.pos in _NOT_WORDS and has_words(token.word)


def _with_particles(analysis: Analysis) -> Iterator[_Candidate]:
    tokens = analysis.tokens
    for index, token in enumerate(tokens):
        if token.pos not in ("ADP", "ADV", "PART") or (verb := _verb_of(analysis, index)) is None:
            continue
        particle, span = _canonical(token.word), sorted((verb, index))
        for form in (tokens[verb].lemma, tokens[verb].word):
            yield f"{_canonical(form)} {particle}", span
            if analysis.language in _PREFIXING_LANGUAGES:
                yield particle + _canonical(form), span


def _verb_of(analysis: Analysis, index: int) -> int | None:
    """The verb that this word may be the particle of. Parsers call many particles adverbs."""
    tokens, token = analysis.tokens, analysis.tokens[index]
    if token.dep:
        role = analysis.roles[index]
        if token.head < 0 or tokens[token.head].pos not in ("VERB", "AUX"):
            return None
        loose = role in (Role.ADVERBIAL, Role.PREPOSITION) and token.head < index
        return (
            token.head if role is Role.PARTICLE or (loose and _is_alone(analysis, index)) else None
        )
    if token.tag not in _PARTICLE_TAGS and not _is_alone(analysis, index):
        return None
    for verb in reversed(range(max(index - _FARTHEST_PARTICLE, 0), index)):
        if tokens[verb].pos == "VERB":
            return verb
        if tokens[verb].pos in ("PUNCT", "AUX", "SCONJ"):
            break
    return None


def _is_alone(analysis: Analysis, index: int) -> bool:
    """Whether the word has no object. In "put the cup on the shelf", "on" has one."""
    tokens = analysis.tokens
    if tokens[index].dep:
        return not analysis.children[index]
    last = index + 1 == len(tokens)
    return last or tokens[index].pos == "ADV" or tokens[index + 1].pos not in _IN_NOUN_PHRASE


def _phrases(analysis: Analysis, known: Iterable[_Candidate]) -> list[Phrase]:
    found = []
    for spelling, span in sorted({(spelling, tuple(span)) for spelling, span in known}):
        first = analysis.tokens[span[0]]
        if len(span) > 1 or spelling != first.lemma or _is_mistagged(first):
            head = _head(analysis.tokens, span)
            found.append(Phrase(Word(spelling, _pos(analysis.tokens, span, head)), span, head))
    return sorted(found, key=lambda phrase: phrase.tokens)


def _head(tokens: Sequence[Token], span: Sequence[int]) -> int:
    """The word that the others depend on. Where the parse names several, their tags decide."""
    words = [index for index in span if _canonical(tokens[index].word)]
    tops = [index for index in words if tokens[index].head not in words] or words
    first = tokens[tops[0]]
    before_noun = len(tops) > 1 and tokens[tops[1]].pos in _NOUNS
    participle = first.tag in ("VBG", "VBN") and before_noun  # "running shoes"
    if first.pos == "VERB" and not participle:
        return tops[0]
    head = tops[0]
    for index in tops:
        if tokens[index].pos == "ADP" and is_content(tokens[head]):  # "bill of sale"
            break
        if is_content(tokens[index]) or not is_content(tokens[head]):
            head = index
    return head


def _pos(tokens: Sequence[Token], span: Sequence[int], head: int) -> str | None:
    """The head's tag, or None if it misleads: "at once" is no preposition, "well-known" no verb."""
    token, after = tokens[head], span[-1] + 1
    if len(span) == 1:
        return None if _is_mistagged(token) else token.pos
    if not is_content(token):
        return None
    hyphenated = all(tokens[a].end == tokens[b].start for a, b in pairwise(span))
    modifies = after < len(tokens) and tokens[after].pos in _NOUNS
    return None if hyphenated and (modifies or token.pos not in _NOUNS) else token.pos
