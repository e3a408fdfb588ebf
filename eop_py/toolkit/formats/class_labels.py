"""Hugging Face stores a class as a number, and the classes' names apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any


def with_class_names(
    rows: Iterable[dict[str, Any]], names: Mapping[str, Sequence[str]]
) -> Iterator[dict[str, Any]]:
    """The rows with names for numbers. The -1 of a row without a class stays."""
    for row in rows:
        for column, classes in names.items():
            number = row.get(column)
            if isinstance(number, int) and 0 <= number < len(classes):
                row[column] = classes[number]
        yield row
