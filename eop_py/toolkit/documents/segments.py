"""Splits a document into segments, each with the context that it needs to be read alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from eop_py.core.explanation import Offsets
from eop_py.core.pairs import has_words, normalise
from eop_py.toolkit.documents.blocks import Block, Kind, MappedText
from eop_py.toolkit.documents.footnotes import FOOTNOTE_MARK
from eop_py.toolkit.documents.headings import LONGEST_TITLE, SECTION_LEVEL
from eop_py.toolkit.documents.hyphens import Hyphens
from eop_py.toolkit.documents.lines import has_long_lines, unwrapped_lines, wrap_width
from eop_py.toolkit.documents.plain_text import as_markdown
from eop_py.toolkit.documents.records import json_blocks
from eop_py.toolkit.documents.scales import scaled
from eop_py.toolkit.documents.sentences import LONGEST_SENTENCE, split_sentences
from eop_py.toolkit.documents.speakers import Speakers
from eop_py.toolkit.documents.tables import csv_blocks
from eop_py.toolkit.documents.web_pages import html_blocks, is_html
from eop_py.toolkit.documents.yaml_lines import yaml_blocks

_REFERS_BACK = re.compile(
    r"\W*(?:(?:But|And|However|Then|Later|Now|So|Also|In \d{4}),? )?"
    r"(?:it|its|he|his|she|her|they|their|this|these|those|that|both|such|other|otherwise)\b",
    re.IGNORECASE,
)
_STANDS_FOR_ITEMS = re.compile(
    r"\b(?:the following|these)(?: (?:[\w-]+ )??[\w-]+s\b(?<!\bis)(?<!\bhas)|(?=:))", re.IGNORECASE
)
_ENDS_SENTENCE = re.compile(r"""[.!?:;\u3002\uff01\uff1f]["'\u201d\u2019)\]]*$""")
_EMPHASIS = "*_`"
_LONGEST_PHRASE = 6
"""The most words in a list item that is inserted into its lead-in."""
_LONGEST_CONTEXT = 200


@dataclass(frozen=True, slots=True)
class Segment:
    """A sentence, list item, table row or JSON value, from `start` to `end` in its document."""

    start: int
    end: int
    kind: Kind
    text: str
    """Its own words, normalised and without markup."""
    headings: tuple[str, ...] = ()
    """The document's title and the nearest heading, or the keys above a JSON value."""
    lead_in: str = ""
    """The sentence or outer item that introduces its list or table."""
    speaker: str = ""
    antecedent: "Segment | None" = None
    """The earlier sentence that its opening pronoun refers to."""

    @property
    def statement(self) -> str:
        """Its text as a sentence: after its speaker's name, or inserted into its lead-in."""
        text = self.text
        if self._fills_lead_in:
            item = text.rstrip(".,;")
            text = _STANDS_FOR_ITEMS.sub(lambda _: item, self.lead_in, count=1).rstrip(":")
        return _with_full_stop(f"{self.speaker}: {text}" if self.speaker else text)

    @property
    def context(self) -> tuple[str, ...]:
        """The headings and the lead-in that must be read before `statement`."""
        if self._fills_lead_in or not self.lead_in:
            return self.headings
        return (*self.headings, self.lead_in)

    @property
    def reading(self) -> str:
        """The segment as a text that stands alone."""
        return pack([self.antecedent, self] if self.antecedent else [self])

    @property
    def _fills_lead_in(self) -> bool:
        """Whether "These items are free:" and "Maps" can be read as "Maps are free"."""
        return (
            self.kind is Kind.ITEM
            and len(self.text.split()) <= _LONGEST_PHRASE
            and ":" not in self.text
            and "step" not in self.lead_in
            and _STANDS_FOR_ITEMS.search(self.lead_in) is not None
        )


def pack(segments: Iterable[Segment]) -> str:
    """Return `segments` as one text, in order, without repeating a heading or a lead-in."""
    said: list[str] = []
    context: tuple[str, ...] = ()
    speaker = ""
    for segment in segments:
        new = [part for part in segment.context if part not in context]
        if not new and segment.context != context:
            new = list(segment.context[-1:])  # back in an outer part of the document
        goes_on = speaker and segment.speaker == speaker and not new
        said += [
            *map(_with_full_stop, new),
            _with_full_stop(segment.text) if goes_on else segment.statement,
        ]
        context, speaker = segment.context, segment.speaker
        if segment.kind is Kind.HEADING or segment.text.endswith(":"):
            context += (segment.text,)
    return " ".join(said)


def split_document(
    document: str,
    language: str = "en",
    longest: int = LONGEST_SENTENCE,
    *,
    markdown: bool = True,
    extracted: bool = True,
) -> list[Segment]:
    """Return the segments of plain text, Markdown, HTML, a transcript, JSON, YAML or CSV.

    They come in order. The format is detected from the content. `language` is an ISO 639 code.
    Sentences of over `longest` characters are split. With `markdown=False`, a document that is not
    HTML, JSON, YAML or CSV is read as one paragraph. `extracted=False` is for text that cannot
    have come from a PDF or the like: no line is then taken for a page's margin, or for a heading
    in the middle of a paragraph.
    """
    blocks, rewritten = _blocks(document, markdown, extracted)
    splitter = _Splitter(document, blocks, language, longest)

    def place(block: Block, segment: Segment) -> Offsets:
        span = block.text.original(segment.start, segment.end)
        return _trimmed(document, *(rewritten.original(*span) if rewritten else span))

    # A bare title ranks with the headings that `as_markdown` finds, and below any in markup.
    title_level = SECTION_LEVEL if rewritten else 7
    outline = _Outline()
    segments: list[Segment] = []
    for at, block in enumerate(blocks):
        own = [
            replace(segment, start=start, end=end)
            for segment in splitter.sentences(block)
            for start, end in [place(block, segment)]
            if start < end
        ]
        if (
            len(own) == 1
            and block.kind is Kind.PROSE
            and _is_title(own[0], blocks[at + 1 : at + 2])
        ):
            own = [replace(own[0], kind=Kind.HEADING)]
            block = replace(block, kind=Kind.HEADING, level=title_level if segments else 1)
        segments += outline.placed(block, own)
    return segments


def _blocks(
    document: str, markdown: bool, extracted: bool
) -> tuple[list[Block], MappedText | None]:
    """The blocks, and the text that their offsets point into if the document was rewritten."""
    if is_html(document):
        return html_blocks(document), None
    if records := json_blocks(document) or yaml_blocks(document) or csv_blocks(document):
        return records, None
    if not markdown:
        return [Block(Kind.PROSE, MappedText.of(document, 0, len(document)))], None
    from eop_py.toolkit.documents.markdown import markdown_blocks  # slow to import

    rewritten = as_markdown(document, extracted=extracted)
    return list(markdown_blocks(str(rewritten or document))), rewritten


class _Splitter:
    """Splits the blocks of one document into sentences."""

    def __init__(self, document: str, blocks: Sequence[Block], language: str, longest: int) -> None:
        self._language, self._longest = language, longest
        lines = document.splitlines()
        prose = (str(block.text) for block in blocks if block.kind is Kind.PROSE)
        self._speakers = Speakers(prose, has_lines=len(lines) > 1)
        self._hyphens = Hyphens(document)
        self._width = wrap_width(lines)
        self._may_be_wrapped = not has_long_lines(lines)

    def sentences(self, block: Block) -> Iterator[Segment]:
        """The block's segments, with offsets into the block's own text."""
        text = str(block.text)
        is_prose = block.kind in (Kind.PROSE, Kind.ITEM)
        speaker = block.speaker
        lines = unwrapped_lines(text, self._width, may_be_wrapped=self._may_be_wrapped)
        for first, last in lines if is_prose else [(0, len(text))]:
            spans = [(0, last)]
            if is_prose or last > self._longest:
                spans = split_sentences(text[first:last], self._language, self._longest)
            for start, end in ((first + start, first + end) for start, end in spans):
                if is_prose and (label := self._speakers.label.match(text, start, end)):
                    name = self._speakers.named(label["name"])
                    speaker, start = name or block.speaker, label.end() if name else start
                if has_words(words := _clean(self._hyphens.rejoined(text[start:end]))):
                    yield Segment(start, end, block.kind, words, speaker=speaker)


def _clean(sentence: str) -> str:
    """Return the sentence without footnote marks, or the space that they leave at its end."""
    if "[" in sentence or not sentence.isascii():  # The search is slow, and seldom needed.
        sentence = FOOTNOTE_MARK.sub("", sentence)
    sentence = normalise(sentence)
    return sentence[:-2] + sentence[-1] if sentence.endswith((" .", " ,")) else sentence


def _trimmed(document: str, start: int, end: int) -> Offsets:
    """Trim spaces from the span, and extend it over adjacent emphasis marks."""
    piece = document[start:end]
    start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
    while 0 < start < end and document[start - 1] in _EMPHASIS:
        start -= 1
    while start < end < len(document) and document[end] in _EMPHASIS:
        end += 1
    return start, end


def _is_title(segment: Segment, following: Sequence[Block]) -> bool:
    """Whether a line of plain text is a heading: short, alone and without final punctuation."""
    return (
        bool(following)
        and not (segment.speaker or following[0].path or ": " in segment.text)
        and len(segment.text.split()) <= LONGEST_TITLE
        and not re.search(r"[.!?:;,]\W*$", segment.text)
    )


class _Outline:
    """Tracks the current headings and list lead-ins while the blocks are read."""

    def __init__(self) -> None:
        self._headings: dict[int, str] = {}
        self._lead_ins: dict[int, str] = {}
        self._topic: Segment | None = None

    def placed(self, block: Block, segments: Sequence[Segment]) -> Iterator[Segment]:
        if block.kind is Kind.HEADING:
            self._headings = {n: text for n, text in self._headings.items() if n < block.level}
            self._lead_ins, self._topic = {}, None
        above = list(self._headings.values())
        headings = block.path or tuple(dict.fromkeys(above[:1] + above[-1:]))
        headings = tuple(heading[:_LONGEST_CONTEXT] for heading in headings)
        depth = {Kind.ITEM: block.level, Kind.ROW: 1, Kind.CODE: 1}.get(block.kind, 0)
        self._lead_ins = {n: text for n, text in self._lead_ins.items() if n < depth}
        lead_in = " ".join(self._lead_ins.values())[-_LONGEST_CONTEXT:]
        for segment in segments:
            refers = block.kind is not Kind.ROW and _REFERS_BACK.match(segment.text)
            # In a transcript, a pronoun may refer to what anyone has said.
            is_one_voice = segment.speaker == block.speaker and (
                not block.speaker or (self._topic and self._topic.speaker == block.speaker)
            )
            antecedent = self._topic if refers and is_one_voice else None
            if block.kind is Kind.ROW and lead_in:
                segment = replace(segment, text=scaled(segment.text, lead_in))
            segment = replace(segment, headings=headings, lead_in=lead_in, antecedent=antecedent)
            self._topic = antecedent or segment
            yield segment
            if block.kind is Kind.PROSE and (
                segment.text.endswith(":") or segment.text[-1] in ".!?"
            ):
                # In plain text, the lines after a colon are a list even without bullets.
                lead_in = segment.text[-_LONGEST_CONTEXT:] if segment.text.endswith(":") else ""
        if not segments:
            return
        last = segments[-1].text
        if block.kind is Kind.HEADING:
            self._headings[block.level] = last
        elif block.kind in (Kind.PROSE, Kind.ITEM) and _introduces(last, block.kind):
            self._lead_ins[depth] = last if _ENDS_SENTENCE.search(last) else f"{last}:"


def _introduces(text: str, kind: Kind) -> bool:
    return text.endswith(":") or (kind is Kind.ITEM and not _ENDS_SENTENCE.search(text))


def _with_full_stop(text: str) -> str:
    return text if _ENDS_SENTENCE.search(text) else f"{text}."
