"""Decisions as records in a file."""

from eop_py.io.writing.record_files import Record, RecordKind

_KEYS = ["id", "label", "probabilities", "abstained"]


def _is_record(record: Record) -> bool:
    """Whether the record is unedited. An added key or a corrected label must not be overwritten."""
    if list(record) not in (_KEYS, [*_KEYS, "explanation"]):
        return False
    probabilities = record["probabilities"]
    return bool(probabilities.get(record["label"]) == max(probabilities.values()))


def _is_header(columns: list[str]) -> bool:
    others = [column for column in columns if not column.startswith("p_")]
    usual = ["id", "label", "abstained"]
    return others != columns and others in (usual, [*usual, "explanation"])


def _to_row(record: Record) -> Record:
    probabilities = {f"p_{label}": value for label, value in record["probabilities"].items()}
    rest = {key: value for key, value in record.items() if key != "probabilities"}
    return {"id": record["id"], "label": record["label"]} | probabilities | rest


PREDICTIONS = RecordKind("predictions", "pair", _is_record, _is_header, _to_row)
