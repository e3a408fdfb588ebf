"""Turns a case's answer into facts, and its sources into an index for finding evidence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from eop_py.checking.cases import Case
from eop_py.checking.claims import find_claims
from eop_py.checking.givens import Givens, givens_of
from eop_py.contracts.context import Context
from eop_py.core.analysis import Analysis, Layer
from eop_py.core.pairs import normalise
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError
from eop_py.toolkit.documents import SegmentIndex, Selection, content_terms, split_document
from eop_py.toolkit.languages import is_foreign
from eop_py.toolkit.qualifiers import Qualifier

MAX_CLAIMS = 1000
OTHER_LANGUAGES = "For other languages, use --config check_multilingual.yaml."

_LONGEST_CLAIM = 800
"""In characters. A longer sentence is checked in parts."""
_GOES_ON = re.compile(r"(?:(?:However|But|Note that),? )?(?i:this|that|only|provided)\b")
_GRAMMAR = frozenset({Layer.SENTENCES, Layer.LEMMAS, Layer.DEPENDENCIES})


class Look(NamedTuple):
    """One judge's reading of a fact against some evidence."""

    evidence: Selection
    entailment: float
    contradiction: float
    features: Mapping[str, float]
    """The features of this look and of the earlier ones."""


@dataclass(eq=False)
class Fact:
    """One statement of a claim, with the work done on it so far."""

    statement: str
    index: SegmentIndex
    question: str
    nearby: str
    """The other facts of its claim, and the next sentence if that refers back to it."""
    givens: Givens
    looks: list[Look] = field(default_factory=list)
    dropped: Sequence[Qualifier] | None = None
    """The evidence's qualifiers that the fact leaves out, or None until they are looked for."""

    def premise(self, evidence: Selection) -> str:
        """Return all that a judge reads before the fact."""
        return f"{evidence.reading} {self.givens.text}".rstrip()


class ReadClaim(NamedTuple):
    start: int
    end: int
    facts: list[Fact]


class CaseReader:
    """Finds each case's claims. Only English is parsed, and no text goes to the analysis cache."""

    def __init__(self, recognizer: Recognizer) -> None:
        self.language = recognizer.config.language
        self.context = Context(self.language, recognizer.config.seed)
        self.pipeline = recognizer.pipeline
        if self.language == "en" and not self.pipeline:
            self.pipeline = self.context.build(recognizer.config.pipeline)
        # Cases with the same sources usually come one after another.
        self._index = lru_cache(maxsize=2)(self._build_index)

    @property
    def can_parse(self) -> bool:
        return bool(self.language == "en" and self.pipeline and self.pipeline.provides >= _GRAMMAR)

    def read(self, cases: Sequence[Case]) -> list[list[ReadClaim] | EopError]:
        """Each case's claims, or why it is refused."""
        results: list[list[ReadClaim] | EopError] = []
        for case in cases:
            try:
                results.append(self._claims(case))
            except EopError as error:
                results.append(error)
        return results

    def parse(self, texts: Sequence[str]) -> dict[str, Analysis]:
        assert self.pipeline
        distinct = list(dict.fromkeys(texts))
        return dict(zip(distinct, self.pipeline.analyse(distinct, self._layers), strict=True))

    @cached_property
    def _layers(self) -> frozenset[Layer]:
        assert self.pipeline
        self.context.prepare()
        return _GRAMMAR | ({Layer.ENTITIES} & self.pipeline.provides)

    def _claims(self, case: Case) -> list[ReadClaim]:
        segments = split_document(case.answer, self.language, _LONGEST_CLAIM, extracted=False)
        if len(segments) > MAX_CLAIMS:
            raise EopError(
                f"the answer has {len(segments):,} sentences, and the limit is {MAX_CLAIMS:,}. "
                "Check it in parts."
            )
        if self.language == "en" and is_foreign(" ".join(segment.text for segment in segments)):
            raise EopError(f"the answer is not in English. {OTHER_LANGUAGES}")
        index = self._index(tuple(source.text for source in case.sources))
        parse = self.parse if self.can_parse else None
        claims = find_claims(segments, case.question, parse, partial(_likeliest_referent, index))
        question = normalise(case.question or "")
        statements = [[normalise(text) for text in claim.facts] for claim in claims]
        givens = iter(givens_of([*chain(*statements)], question, index))
        read = []
        for at, (claim, own) in enumerate(zip(claims, statements, strict=True)):
            following = [s.text for s in segments[at + 1 : at + 2] if _GOES_ON.match(s.text)]
            facts = []
            for text in own:
                nearby = " ".join(other for other in (*own, *following) if other != text)
                facts.append(Fact(text, index, question, nearby, next(givens)))
            read.append(ReadClaim(claim.start, claim.end, facts))
        return read

    def _build_index(self, texts: tuple[str, ...]) -> SegmentIndex:
        return SegmentIndex([split_document(text, self.language) for text in texts], self.language)


def _likeliest_referent(index: SegmentIndex, phrases: Sequence[str], sentence: str) -> str:
    """Return the phrase that the sentence's best evidence mentions, or else the first one."""
    if len(phrases) < 2 or not (cited := index.select(sentence, 1).cited):
        return phrases[0]
    said = set(content_terms(index.segments[cited[0]].statement)) - set(content_terms(sentence))
    return next((p for p in phrases if said.intersection(content_terms(p))), phrases[0])
