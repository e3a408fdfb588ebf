"""Hostile and damaged files end in one clear message."""

import gzip
import io
import json
import tracemalloc
import zipfile
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import EopError
from eop_py.toolkit.formats.safe_xml import parse_xml

FRAMES = {
    "csv": "t,h\na,b\n%s,b\nc,d\n",
    "jsonl": '{"t": "a", "h": "b"}\n{"t": "%s", "h": "b"}\n{"t": "c", "h": "d"}\n',
    "json": '[{"t": "a", "h": "b"}, {"t": "%s", "h": "b"}]',
    "xml": "<c><pair><t>a</t><h>b</h></pair><pair><t>%s</t><h>b</h></pair></c>",
}


@pytest.mark.parametrize("kind", FRAMES)
def test_row_length(read, kind):
    with pytest.raises(EopError, match=r"row [12]\b.*4,000,000"):
        read(FRAMES[kind] % ("x" * 4_200_000))
    assert len(read(FRAMES[kind] % ("x" * 200_000))[1][1]) == 200_000


@pytest.mark.parametrize("depth", [101, 100_000])
@pytest.mark.parametrize("frame", ["%s", "[%s]"])
def test_json_nesting(read, depth, frame):
    row = '{"t": "a", "h": "b", "x": ' + "[" * depth + "]" * depth + "}"
    with pytest.raises(EopError, match="limit of 100 levels"):
        read(frame % row)


def test_xml_nesting(read):
    with pytest.raises(EopError, match="256 deep"):
        read(FRAMES["xml"] % ("<b>" * 300 + "</b>" * 300))


def test_entity_bomb(read, saved):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    content = f'<!DOCTYPE c [<!ENTITY e0 "ha">{entities}]>' + FRAMES["xml"] % "&e9;"
    for parse in (read, lambda text: parse_xml(saved(text))):
        with pytest.raises(EopError, match=r"line 1.*limit"):
            parse(content)


@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY e SYSTEM "{text}">]', 'SYSTEM "{dtd}"', '[<!ENTITY % p SYSTEM "{dtd}">%p;]'],
)
def test_nothing_outside_the_file_is_loaded(saved, doctype):
    outside = {"text": saved("private", "text"), "dtd": saved('<!ENTITY e "private">', "dtd")}
    path = saved(f"<!DOCTYPE c {doctype.format(**outside)}>" + FRAMES["xml"] % "x&e;")
    for parse in (parse_xml, lambda path: next(eop_py.stream_pairs(path))):
        with pytest.raises(EopError, match="never loaded"):
            parse(path)


def test_compression_bombs(read):
    filler = b"\n" * 20_000_000
    archive, parquet = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/sharedStrings.xml", filler)
    pq.write_table(pa.table({"t": [filler.decode()], "h": ["b"]}), parquet, compression="zstd")
    for bomb in (gzip.compress(filler), archive.getvalue(), parquet.getvalue()):
        with pytest.raises(EopError, match="400 times its size"):
            read(bomb)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"t,h\na,b\n")[:-5], "cut short"),
        (b"PK\x03\x04 and no more", "not an Excel workbook"),
        (b"PAR1 and no more", "not a Parquet file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "no format that is known"),
        (b"<?xml version='1.0'?><graph/>", "expected <pair>"),
        (b"<c><pair><t>a</t><t>b</t><h>c</h></pair></c>", "'t' twice"),
        (b"<c><pair><t>a & b</t><h>c</h></pair></c>", "&amp;"),
    ],
    ids=range(7),
)
def test_damaged_files(read, content, message):
    with pytest.raises(EopError, match=message):
        read(content)


@given(
    st.sampled_from(list(FRAMES.values())),
    st.integers(0, 70),
    st.integers(0, 9),
    st.binary(max_size=4),
)
def test_any_damage_gives_pairs_or_a_message(tmp_path_factory, frame, at, cut, noise):
    path, content = tmp_path_factory.getbasetemp() / "damaged", frame.encode()
    path.write_bytes(content[:at] + noise + content[at + cut :])
    with suppress(EopError):
        assert eop_py.read_pairs(path)


@pytest.mark.parametrize(
    ("start", "row", "end"),
    [
        ("t\th\tlabel\n", '"%s\tb\tno\n', ""),
        ("", json.dumps({"t": "%s", "h": "b"}) + "\n", ""),
        ("[\n", json.dumps({"t": "%s", "h": "b"}) + ",\n", "]"),
        ("<c>", "<pair><t>%s</t><h>b</h></pair>", "</c>"),
    ],
    ids=["tsv", "jsonl", "json", "xml"],
)
def test_a_stream_does_not_hold_the_file(saved, start, row, end):
    path = saved(start + row % ("word " * 400) * 8000 + end)
    next(eop_py.stream_pairs(path))
    tracemalloc.start()
    try:
        assert sum(1 for _ in eop_py.stream_pairs(path)) == 8000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()
