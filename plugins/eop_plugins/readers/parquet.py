"""Parquet, with the label names that Hugging Face stores beside the numbers."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eop_py import EopError, Reader, Row
from eop_py.toolkit.formats import limits
from eop_py.toolkit.formats.class_labels import with_class_names

_BATCH_ROWS = 4096


class Parquet(Reader):
    suffixes = (".parquet", ".pq")
    priority = -1

    @classmethod
    def recognises(cls, head: bytes) -> bool:
        return head.startswith(b"PAR1")

    def rows(self, path: Path) -> Iterator[Row]:
        import pyarrow
        import pyarrow.parquet

        try:
            with path.open("rb") as file:
                metadata = pyarrow.parquet.read_metadata(file)
                limits.check_expansion(path.stat().st_size, _unpacked_size(metadata))
                # With dictionary encoding, a long text that every row repeats is held only once.
                schema = metadata.schema.to_arrow_schema()
                flat = [each.name for each in schema if not pyarrow.types.is_nested(each.type)]
                table = pyarrow.parquet.ParquetFile(
                    file, read_dictionary=flat, buffer_size=1 << 20, pre_buffer=False
                )
                yield from with_class_names(_rows(table), _class_names(schema))
        except EopError:
            raise
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise EopError(f"it is not a Parquet file that can be read ({error}).") from None


def _unpacked_size(metadata: Any) -> int:
    """Estimate the unpacked size. Each value counts as at least a byte, since runs compress."""
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    columns = (group.column(index) for group in groups for index in range(group.num_columns))
    return sum(max(column.total_uncompressed_size, column.num_values) for column in columns)


def _rows(table: Any) -> Iterator[dict[str, Any]]:
    import pyarrow

    names = [name for name in table.schema_arrow.names if not name.startswith("__index_level_")]
    for batch in table.iter_batches(_BATCH_ROWS, columns=names, use_threads=False):
        columns = [
            _looked_up(column) if pyarrow.types.is_dictionary(column.type) else column.to_pylist()
            for column in batch.columns
        ]
        for values in zip(*columns, strict=True):
            yield dict(zip(names, values, strict=True))


def _looked_up(column: Any) -> list[Any]:
    used = column.indices.dictionary_encode(null_encoding="encode")
    values = column.dictionary.take(used.dictionary).to_pylist()
    if any(isinstance(each, str | bytes) and len(each) > limits.MAX_ROW_LENGTH for each in values):
        raise limits.row_too_long()
    return [values[index] for index in used.indices.to_pylist()]


def _class_names(schema: Any) -> dict[str, list[str]]:
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return {name: list(kind["names"]) for name, kind in features.items() if "names" in kind}
    except (TypeError, LookupError, AttributeError, ValueError, RecursionError):
        return {}
