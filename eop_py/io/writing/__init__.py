"""Writes pairs and results to files."""

from eop_py.io.writing.outputs import Inputs, Output, is_device
from eop_py.io.writing.pairs import pair_record, write_pairs
from eop_py.io.writing.predictions import PREDICTIONS
from eop_py.io.writing.record_files import RecordKind, record_writer, written_ids
from eop_py.io.writing.records import json_line

__all__ = [
    "PREDICTIONS",
    "Inputs",
    "Output",
    "RecordKind",
    "is_device",
    "json_line",
    "pair_record",
    "record_writer",
    "write_pairs",
    "written_ids",
]
