"""From files, named data sets and Python objects to pairs, or to other items."""

from eop_py.io.reading.row_files import row_id, stream_rows
from eop_py.io.reading.streams import as_pairs, read_pairs, stream_pairs

__all__ = ["as_pairs", "read_pairs", "row_id", "stream_pairs", "stream_rows"]
