"""From files, named data sets and Python objects to pairs."""

from eop_py.io.reading.streams import as_pairs, read_pairs, stream_pairs

__all__ = ["as_pairs", "read_pairs", "stream_pairs"]
