"""What lexical resources share: word classes, and the choice of looking up by lemma alone."""

from pathlib import Path
from typing import Literal

from eop_py.contracts.knowledge import Word
from eop_py.contracts.options import Options
from eop_py.errors import EopError

WORD_CLASSES = {"NOUN": "n", "PROPN": "n", "NUM": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
"""The tags of content words, with the letters that WordNet gives their classes."""


class LexicalOptions(Options):
    lookup: Literal["lemma_pos", "lemma"] = "lemma_pos"
    """Look words up by lemma and part of speech, or by lemma alone."""

    def classes(self, word: Word) -> str:
        """The letters of the word classes to look this word up in."""
        if self.lookup == "lemma" or word.pos is None:
            return "nvar"
        return WORD_CLASSES.get(word.pos, "")


def read_lines(file: Path) -> list[tuple[int, str]]:
    """A resource's numbered lines, less the blank ones and the comments."""
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise EopError(f"{file} is not text in UTF-8. Save it as that.") from None
    numbered = enumerate(map(str.strip, lines), 1)
    return [(number, line) for number, line in numbered if line and line[0] != "#"]
