"""Restores class names in Hugging Face data, which stores classes as numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any


def with_class_names(
    rows: Iterable[dict[str, Any]], names: Mapping[str, Sequence[str]]
) -> Iterator[dict[str, Any]]:
    """Yield `rows` with class numbers replaced by the `names` for their column. -1 is kept."""
    for row in rows:
        for column, classes in names.items():
            number = row.get(column)
            if isinstance(number, int) and 0 <= number < len(classes):
                row[column] = classes[number]
        yield row
