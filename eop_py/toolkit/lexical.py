"""What lexical resources share: word classes, and the choice of looking up by lemma alone."""

import gzip
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import ValidationInfo, model_validator

from eop_py.contracts.knowledge import Knowledge, Word, canonical_spelling
from eop_py.contracts.options import Options, Origin, UserPath
from eop_py.core.analysis import Token
from eop_py.system.downloads.resource import Resource
from eop_py.system.errors import EopError
from eop_py.toolkit.formats.limits import MAX_ROW_LENGTH
from eop_py.toolkit.formats.text_files import lines
from eop_py.toolkit.trees import Node

WORD_CLASSES = {"NOUN": "n", "PROPN": "n", "NUM": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
"""The tags of content words, with the letters that WordNet gives their classes."""
_GZIP_SIGNATURE = b"\x1f\x8b"
# The hyphen of "re-sign" is kept, because it tells the word from "resign".
_OPTIONAL_HYPHEN = re.compile(r"(?<=[^\W\d_])(?<!\bre)[-\u2010\u2011](?=[^\W\d_])")


def is_content(word: Token | Node) -> bool:
    """Return whether a token or a tree's node is a noun, number, verb, adjective or adverb."""
    return word.pos in WORD_CLASSES


class LexicalOptions(Options):
    """The options that lexical resources share."""

    lookup: Literal["lemma_pos", "lemma"] = "lemma_pos"
    """Look words up by lemma and part of speech, or by lemma alone."""

    def classes(self, word: Word) -> str:
        """The letters of the word classes to look this word up in."""
        if self.lookup == "lemma" or word.pos is None:
            return "nvar"
        return WORD_CLASSES.get(word.pos, "")


def closed_spelling(phrase: str) -> str:
    """Return the `canonical_spelling` of `phrase` without its hyphens: "Wi-Fi" is "wifi".

    A hyphen beside a digit or after "re" changes the meaning, and still separates two words.
    """
    return canonical_spelling(_OPTIONAL_HYPHEN.sub("", phrase.lower()))


class PhraseOptions(LexicalOptions):
    """The options of a resource that has entries of several words."""

    phrases: bool = True
    """Whether entries such as "credit card", "wi-fi" and "pass away" are looked for in texts."""

    @model_validator(mode="before")
    @classmethod
    def _keep_saved_decisions(cls, given: Any, info: ValidationInfo) -> Any:
        """Turns `phrases` off for a saved model that lacks it, as that was trained without them."""
        saved = Origin.of(info).confined and isinstance(given, dict)
        return {"phrases": False} | given if saved else given

    def spellings(self, entry: str) -> list[str]:
        """Return the lemmas under which `relate` should find an entry, which is in lower case."""
        if not self.phrases or entry.isalpha():
            return [entry]
        spellings = entry, canonical_spelling(entry), closed_spelling(entry)
        return list(filter(None, dict.fromkeys(spellings)))


class LineFileOptions(LexicalOptions):
    """The options of a `LineFile`. `path` is a file to read in place of the published one."""

    path: UserPath | None = None


class LineFile(Knowledge):
    """A published English resource of one text file, which the user's own file may replace."""

    options: LineFileOptions
    published: ClassVar[Resource]

    @property
    def languages(self) -> Collection[str] | None:
        """English for the published file, and any language for the user's own."""
        return None if self.options.path else ["en"]

    def resources(self) -> Sequence[Resource]:
        """Return the published file's download, unless the user's own file is used."""
        return [] if self.options.path else [self.published]

    @cached_property
    def file(self) -> Path:
        """The file to read, downloaded if need be."""
        return self.options.path or self.published.fetch() / next(iter(self.published.files))


def read_lines(file: Path, comment: str | None = "#") -> Iterator[tuple[int, str]]:
    """Yield the number and text of each line that is not blank and is no `comment`.

    The file may be gzipped. Raises `EopError`, with the line, if it is not text or is damaged.
    """
    with file.open("rb") as start:
        opener = gzip.open if start.read(2) == _GZIP_SIGNATURE else open
    number = 0
    try:
        for line in lines(file, opener=opener):
            if isinstance(line, EopError):
                raise line
            number += 1
            if (text := line.strip(" \t\r\n")) and text[0] != comment:
                yield number, text
    except EopError:
        fault = f"expected UTF-8 text, in lines of at most {MAX_ROW_LENGTH:,} characters"
        raise EopError(f"{file}, line {number + 1}: {fault}.") from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        fault = f"the gzip file is damaged or cut short ({error}). Download it again"
        raise EopError(f"{file}, line {number + 1}: {fault}.") from None
