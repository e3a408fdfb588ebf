"""Analyses on disk, shared by every run on the machine."""

import hashlib
import json
import logging
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from eop_py.core.analysis import Analysis, Span, Token
from eop_py.system.batching import batches
from eop_py.system.errors import EopError
from eop_py.system.files import cache_folder, remove

log = logging.getLogger(__name__)

DEFAULT_MEGABYTES = 1024


def analyses_folder() -> Path:
    return cache_folder() / "analyses"


class AnalysisCache:
    """A cache in SQLite. If it is damaged or cannot be written, the run goes on without it."""

    def __init__(self, scope: str) -> None:
        self._scope = hashlib.sha256(scope.encode()).digest()
        self._file = analyses_folder() / "analyses-1.sqlite"
        self._limit = _size_limit()
        self._connection: sqlite3.Connection | None = None

    def get(self, texts: Sequence[str]) -> dict[str, Analysis]:
        found: dict[str, Analysis] = {}
        if not self._limit:
            return found
        with self._tolerating_errors():
            for batch in batches(texts, 900):
                wanted = {self._key(text): text for text in batch}
                query = (
                    f"SELECT key, value FROM analyses WHERE key IN ({_placeholders(len(wanted))})"
                )
                for key, value in self._database().execute(query, list(wanted)):
                    with suppress(zlib.error, TypeError):  # zlib's checksum finds a damaged row
                        found[wanted[key]] = _decode(value)
        return found

    def put(self, analyses: Mapping[str, Analysis]) -> None:
        if not self._limit:
            return
        rows = [(self._key(text), _encode(analysis)) for text, analysis in analyses.items()]
        with self._tolerating_errors(), self._database() as database:
            database.executemany("INSERT OR REPLACE INTO analyses VALUES (?, ?)", rows)
            while database.execute(_SIZE).fetchone()[0] > self._limit:
                if not database.execute(_DROP_OLDEST).rowcount:
                    break

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(text.encode(), key=self._scope, digest_size=16).digest()

    def _database(self) -> sqlite3.Connection:
        if self._connection is None:
            # Analyses hold the user's texts, so other accounts may not read them.
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            connection = sqlite3.connect(self._file, timeout=30, check_same_thread=False)
            connection.executescript(_SET_UP)
            self._connection = connection
        return self._connection

    @contextmanager
    def _tolerating_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            self._connection = None
            if type(error) is sqlite3.DatabaseError:
                log.warning("The analysis cache was damaged (%s), and starts afresh.", error)
                with suppress(OSError):
                    remove(self._file.parent)
            elif getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                log.warning("Going on without the analysis cache %s: %s", self._file, error)
                self._limit = 0


_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS analyses (key BLOB UNIQUE, value BLOB);
"""
_SIZE = """
SELECT (page_count - freelist_count) * page_size
FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_DROP_OLDEST = """
DELETE FROM analyses WHERE rowid IN (SELECT rowid FROM analyses ORDER BY rowid LIMIT 256)
"""


def _placeholders(count: int) -> str:
    return ",".join("?" * count)


def _size_limit() -> int:
    megabytes = os.environ.get("EOP_CACHE_MB") or str(DEFAULT_MEGABYTES)
    if not megabytes.isdecimal():
        raise EopError(f"EOP_CACHE_MB must be a whole number of megabytes, not '{megabytes}'.")
    return int(megabytes) * 2**20


def _encode(analysis: Analysis) -> bytes:
    spans = (analysis.sentences, analysis.constituents, analysis.entities)
    fields = (analysis.tokens, spans, analysis.scheme, analysis.language)
    return zlib.compress(json.dumps(fields, separators=(",", ":")).encode(), 1)


def _decode(value: bytes) -> Analysis:
    tokens, spans, scheme, language = json.loads(zlib.decompress(value))
    sentences, constituents, entities = (tuple(map(Span._make, layer)) for layer in spans)
    return Analysis(
        tuple(map(Token._make, tokens)), sentences, constituents, entities, scheme, language
    )
