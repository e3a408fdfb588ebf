"""Splits documents into segments, and selects those that are relevant to a claim."""

from eop_py.core.explanation import Offsets
from eop_py.toolkit.documents.blocks import Kind
from eop_py.toolkit.documents.segments import Segment, pack, split_document
from eop_py.toolkit.documents.selection import SegmentIndex, Selection
from eop_py.toolkit.documents.sentences import LONGEST_SENTENCE, split_sentences
from eop_py.toolkit.documents.terms import content_terms, terms

__all__ = [
    "LONGEST_SENTENCE",
    "Kind",
    "Offsets",
    "Segment",
    "SegmentIndex",
    "Selection",
    "content_terms",
    "pack",
    "split_document",
    "split_sentences",
    "terms",
]
