"""The word lists of en.toml, which says what each is for."""

import tomllib
from collections.abc import Sequence
from importlib import resources

from eop_py.core.analysis import Token

_LISTS = tomllib.loads(resources.files(__package__).joinpath("en.toml").read_text("utf-8"))


class Words:
    """A list of words and phrases. `token in words` tests the single words."""

    def __init__(self, *names: str) -> None:
        entries = [tuple(entry.split("_")) for name in names for entry in _LISTS[name].split()]
        self._single = {entry[0] for entry in entries if len(entry) == 1}
        self._by_first: dict[str, list[tuple[str, ...]]] = {}
        for entry in sorted(entries, key=len, reverse=True):
            self._by_first.setdefault(entry[0], []).append(entry)

    def __contains__(self, token: Token) -> bool:
        return token.lemma in self._single or token.word.lower() in self._single

    def length_at(self, tokens: Sequence[Token], start: int) -> int:
        """The length of the longest entry that begins at `start`, or 0."""
        first = tokens[start]
        for entry in self._by_first.get(first.word.lower()) or self._by_first.get(first.lemma, []):
            found = tokens[start : start + len(entry)]
            if len(found) == len(entry) and all(
                word in (token.lemma, token.word.lower())
                for word, token in zip(entry, found, strict=True)
            ):
                return len(entry)
        return 0


PARAPHRASES = {
    word: line.split()[0] for line in _LISTS["paraphrases"].splitlines() for word in line.split()
}
"""For each word in `paraphrases`, the first word of its line."""
