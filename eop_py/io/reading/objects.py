"""Turns Python objects into rows. Libraries are recognised by duck typing, so none is imported."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any

from eop_py.core.pairs import Pair
from eop_py.io.reading.label_spellings import is_label
from eop_py.system.errors import EopError
from eop_py.toolkit.formats.class_labels import with_class_names


def object_rows(items: Any) -> Iterable[Any]:
    """The rows of a data frame, an Arrow table, a Hugging Face data set or any iterable."""
    if isinstance(items, tuple) and _are_columns(items):
        raise EopError(
            "expected a list of pairs, and this looks like (texts, hypotheses). Pass "
            "zip(texts, hypotheses), or if each item is a pair, put them in a list."
        )
    if isinstance(items, list | tuple):
        return items
    if hasattr(items, "features") and hasattr(items, "with_format"):
        features = (items.features or {}).items()
        names = {column: kind.names for column, kind in features if hasattr(kind, "int2str")}
        return with_class_names(items.with_format(None), names)
    if hasattr(items, "itertuples"):
        return _pandas_rows(items)
    if fields := getattr(getattr(items, "dtype", None), "names", None):  # a NumPy record array
        return (dict(zip(fields, row, strict=True)) for row in items.tolist())
    if hasattr(items, "ndim") and hasattr(items, "tolist") and items.ndim:
        return list(items.tolist())
    if hasattr(items, "iter_rows"):
        return (row for row in items.iter_rows(named=True))
    if hasattr(items, "to_batches"):
        return (row for batch in items.to_batches(4096) for row in batch.to_pylist())
    if isinstance(items, str | PathLike):
        raise EopError(f"expected pairs, not {items!r:.60}. Read a file with eop_py.read_pairs.")
    if isinstance(items, Mapping):
        raise EopError(
            f"expected a list of pairs, not a mapping of {', '.join(map(str, items)):.100}. "
            "Choose one split, or put one pair in a list."
        )
    if isinstance(items, Pair) or not isinstance(items, Iterable):
        raise EopError(f"expected a list of pairs, not one {type(items).__name__}")
    return items


def _are_columns(items: tuple[Any, ...]) -> bool:
    """Whether a tuple of lists is texts, hypotheses and perhaps labels, and not rows."""
    if len(items) not in (2, 3) or not all(isinstance(item, list) for item in items):
        return False
    if len(items) == 3:
        return bool(items[2]) and all(map(_is_label_or_number, items[2]))
    return not any(map(_is_label_or_number, items[0][2:3]))


def _is_label_or_number(value: object) -> bool:
    return not isinstance(value, str) or is_label(value)


def _pandas_rows(frame: Any) -> Iterator[dict[Any, Any]]:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    if not frame.columns.is_unique:
        raise EopError("the data frame has two columns of one name. Rename one.")
    names = list(frame.columns)
    for start in range(0, len(frame), 4096):
        part = frame.iloc[start : start + 4096].astype(object)
        for values in part.where(part.notna(), None).to_numpy().tolist():
            yield dict(zip(names, values, strict=True))
