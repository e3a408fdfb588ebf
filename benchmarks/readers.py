"""Each reader against the bare parse of its format, and a million-row stream.

    python benchmarks/readers.py [ROWS]

The bare parse yields raw rows. "With Pair" also builds a checked Pair from each, which any
reader must do. Memory is the peak of a whole process that streams the large file.
"""

import csv
import gzip
import json
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import eop_py
from eop_py import Pair
from eop_py.io.writing import pair_record, write_pairs
from measuring import best_seconds, print_table, process_cost

Sides = Iterator[tuple[Any, Any]]


def made_up(count: int) -> Iterator[Pair]:
    sample = cycle(eop_py.read_pairs("sample:train"))
    for number, pair in zip(range(count), sample, strict=False):
        text = f'{pair.text} Or so "report {number}" says.' if number % 20 == 0 else pair.text
        yield Pair(text, pair.hypothesis, pair.label, str(number))


def save(path: Path, count: int) -> None:
    records = map(pair_record, made_up(count))
    if path.suffix == ".parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(records)), path)
    elif path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(["id", "text", "hypothesis", "label"])
        for record in records:
            sheet.append(list(map(str, record.values())))
        book.save(path)
    elif path.suffix == ".gz":
        with gzip.open(path, "wt", compresslevel=1) as file:
            file.writelines(json.dumps(record) + "\n" for record in records)
    else:
        write_pairs(made_up(count), path)


def bare_table(separator: str, path: Path) -> Sides:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter=separator):
            yield row["text"], row["hypothesis"]


def bare_json_lines(path: Path) -> Sides:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            yield row["text"], row["hypothesis"]


def bare_json(path: Path) -> Sides:
    return ((row["text"], row["hypothesis"]) for row in json.loads(path.read_bytes()))


def bare_xml(path: Path) -> Sides:
    from lxml import etree

    for _, pair in etree.iterparse(path, tag="pair"):
        yield pair[0].text, pair[1].text
        pair.clear()


def bare_parquet(path: Path) -> Sides:
    import pyarrow.parquet

    for batch in pyarrow.parquet.ParquetFile(path).iter_batches(use_threads=False):
        yield from ((row["text"], row["hypothesis"]) for row in batch.to_pylist())


def bare_xlsx(path: Path) -> Sides:
    import openpyxl

    with path.open("rb") as file:
        yield from (row[1:3] for row in openpyxl.load_workbook(file, read_only=True).active.values)


BARE: dict[str, Callable[[Path], Sides]] = {
    "csv": partial(bare_table, ","),
    "tsv": partial(bare_table, "\t"),
    "jsonl": bare_json_lines,
    "jsonl.gz": bare_json_lines,
    "json": bare_json,
    "xml": bare_xml,
    "parquet": bare_parquet,
    "xlsx": bare_xlsx,
}


def seconds(rows: Callable[[], Iterable[object]]) -> float:
    return best_seconds(lambda: deque(rows(), maxlen=0))


def compare(path: Path, bare: Callable[[Path], Sides], count: int) -> list[object]:
    ours = seconds(lambda: eop_py.stream_pairs(path))
    floor = seconds(lambda: bare(path))
    with_pair = seconds(lambda: (Pair(*sides) for sides in bare(path)))
    return [ours / count * 1e6, ours / floor, ours / with_pair]


def in_own_process(task: str, path: Path, count: int) -> tuple[float, float]:
    return process_cost([sys.executable, __file__, task, path, count])[:2]


def main(longest: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files, streams = [], []
        for kind in BARE:
            large = longest // (200 if kind == "xlsx" else 20)
            for count in (500, large):
                files.append((kind, count, Path(scratch, f"{count}.{kind}")))
                in_own_process("save", files[-1][2], count)
            streams.append([kind, f"{large:,}", *in_own_process("stream", files[-1][2], large)])
        for count in (longest // 10, longest):
            path = Path(scratch, "long.tsv")
            in_own_process("save", path, count)
            streams.append(["tsv", f"{count:,}", *in_own_process("stream", path, count)])
        print_table(["Format", "Rows", "Seconds, whole process", "Peak MB"], streams)
        print()
        print_table(
            ["Format", "Rows", "µs a row", "Ratio to bare parse", "With Pair"],
            [
                [kind, f"{count:,}", *compare(path, BARE[kind], count)]
                for kind, count, path in files
            ],
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["save", path, count]:
            save(Path(path), int(count))
        case ["stream", path, count]:
            assert sum(1 for _ in eop_py.stream_pairs(path)) == int(count)
        case arguments:
            main(int(arguments[0]) if arguments else 1_000_000)
