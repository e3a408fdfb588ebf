"""Lin's (1998) thesaurus: words that have similar dependency contexts in a corpus."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from pydantic import Field

from eop_py import EopError, RelationKind, Resource, UserPath, nltk_corpus, normalise
from eop_py.toolkit.lexical import PhraseOptions, read_lines
from eop_py.toolkit.rule_index import Rule
from eop_py.toolkit.rule_tables import RuleTable

THESAURUS = Resource(
    "lin_thesaurus",
    "distributed by NLTK with the permission of Dekang Lin; Lin 1998",
    {
        "simA.lsp": "7f364de2ada89eed677f3d09918e719e91d2a45fb645189b2eac932270072a03",
        "simN.lsp": "7efaabf027c05d2f54f3c1f69df435963202fc0367405af32d7cc6448a246854",
        "simV.lsp": "78dd18a3a687ac12912694701e6442f2991d2332f176960ae1435382f9a549a0",
    },
    nltk_corpus("lin_thesaurus"),
)

_TAGS = {"simA.lsp": ("ADJ", "ADV"), "simN.lsp": ("NOUN", "PROPN"), "simV.lsp": ("VERB",)}
_OPENING = re.compile(r"\((.+) \(desc [\d.e+-]+\) \(sims")
_CLOSING = "))"


class LinOptions(PhraseOptions):
    min_similarity: float = Field(0.1, ge=0, le=1)
    """The least similarity of a `related` relation. Close words have 0.2 or more."""
    path: UserPath | None = None
    """Your own file in Lin's format, or a folder with `simA.lsp`, `simN.lsp` or `simV.lsp`."""


class Lin(RuleTable):
    options: LinOptions
    source = "Lin"

    @property
    def languages(self) -> Collection[str] | None:
        return None if self.options.path else ["en"]

    def location(self) -> Path | Resource:
        return self.options.path or THESAURUS

    def read(self, path: Path) -> Iterator[Rule]:
        files = [path / name for name in _TAGS if (path / name).exists()]
        if path.is_dir() and not files:
            raise EopError(f"{path} has none of the files of Lin's thesaurus: {', '.join(_TAGS)}.")
        for file in files or [path]:
            tags = _TAGS.get(file.name.removesuffix(".gz"), ())
            for line, left, right, score in _similar_words(file, self.options.min_similarity):
                if left and right and left != right:
                    yield Rule(left, RelationKind.RELATED, right, score, tags, line)


def _similar_words(file: Path, least: float) -> Iterator[tuple[int, str, str, float]]:
    """An entry is `(car (desc 344144) (sims`, a line for each word and its score, then `))`."""
    head, number = None, 0
    for number, line in read_lines(file, comment=None):
        if head is None:
            if not (opening := _OPENING.fullmatch(line)):
                raise EopError(
                    f"{file}, line {number}: expected an entry of Lin's thesaurus, which begins "
                    "like '(car (desc 344144) (sims'."
                )
            head = _word(opening[1])
        elif line == _CLOSING:
            head = None
        else:
            try:
                word, written = line.rsplit(None, 1)
                if not 0 <= (score := float(written)) <= 1:
                    raise ValueError
            except ValueError:
                raise EopError(
                    f"{file}, line {number}: expected a word and its similarity from 0 to 1, "
                    f"or the '{_CLOSING}' that ends the entry."
                ) from None
            if score >= least:
                yield number, head, _word(word), score
    if not number:
        raise EopError(f"{file} is empty.")
    if head is not None:
        raise EopError(f"{file}, line {number}: the file ends inside an entry. Is it cut short?")


def _word(written: str) -> str:
    return normalise(written.strip('"')).lower()
