"""Writes pairs and predictions to files."""

from eop_py.io.writing.outputs import is_device, refuse_overwriting
from eop_py.io.writing.pairs import pair_record, write_pairs
from eop_py.io.writing.predictions import prediction_writer, written_ids
from eop_py.io.writing.records import json_line

__all__ = [
    "is_device",
    "json_line",
    "pair_record",
    "prediction_writer",
    "refuse_overwriting",
    "write_pairs",
    "written_ids",
]
