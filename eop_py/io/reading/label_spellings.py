"""What the values of a label column mean. This is the one place that parses labels."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property

from eop_py.core.labels import Label
from eop_py.io.reading.cells import is_missing
from eop_py.system.errors import EopError, suggest

SPELLINGS: dict[Label | None, str] = {
    Label.ENTAILMENT: "entailment entails entail entailed e y yes true supports supported",
    Label.CONTRADICTION: "contradiction contradictory contradicts contradict c refutes refuted",
    Label.NEUTRAL: "neutral n unknown not_enough_info nei",
    Label.NON_ENTAILMENT: (
        "non_entailment not_entailment no_entailment not_entailed not_entails no false"
    ),
    None: "- -1 hidden",
}
_NUMBER = re.compile(r"(-?\d+)(?:[.,]0*)?")


def _key(value: object) -> str:
    """Return the value without letter case or punctuation. 1 and 1.0 give the same key."""
    text = "" if value is None else unicodedata.normalize("NFKC", str(value)).strip().casefold()
    if number := _NUMBER.fullmatch(text):
        return number[1]
    return re.sub(r"[\W_]", "", text) if any(map(str.isalpha, text)) else text


_USUAL = {"": None} | {
    _key(word): label for label in SPELLINGS for word in SPELLINGS[label].split()
}
_NO_WORDS = ("no", "false")
_YES_WORDS = {"y", "yes"}
"""In a column that has one of these, "n" means "no". Otherwise it means "neutral", as in ANLI."""


def is_label(value: object) -> bool:
    return _key(value) != "" and _key(value) in _USUAL


class Labels:
    """Parses one source's labels. `all_values` is its whole label column, if that is available."""

    def __init__(
        self, chosen: Mapping[str, str] | None, gold: bool, all_values: Iterable[object] | None
    ) -> None:
        self._chosen = {_key(value): _meaning(name) for value, name in (chosen or {}).items()}
        self._gold = gold
        self._all_values = all_values
        self._parsed: dict[str, Label | None] = {}

    def parse(self, value: object) -> Label | None:
        text = value if type(value) is str else "" if is_missing(value) else str(value)
        if text in self._parsed:
            return self._parsed[text]
        label = self._parse(text)
        if len(self._parsed) < 1000:
            self._parsed[text] = label
        return label

    def knows(self, text: str) -> bool:
        """Whether `text` is a label's spelling, a number or a value that the user has explained."""
        key = _key(text)
        return key in _USUAL or key in self._chosen or bool(_NUMBER.fullmatch(key))

    def _parse(self, text: str) -> Label | None:
        key = _key(text)
        if key in self._chosen:
            return self._chosen[key]
        if key in _NO_WORDS:
            return self._meaning_of_no()
        if key == "n" and self._spellings & _YES_WORDS and not self._is_three_way():
            return Label.NON_ENTAILMENT
        if key in _USUAL or not self._gold:
            return _USUAL.get(key)
        shown = text[:60]
        if _NUMBER.fullmatch(key):
            raise EopError(
                f"the label {shown} is a number, and data sets differ on what each number means. "
                "Say so, as in --labels 0=entailment,1=neutral,2=contradiction "
                "or --labels 1=entailment,0=non_entailment"
            )
        raise EopError(
            f"unknown label {shown!r}. {suggest(shown, Label)} "
            f"Or say what it means: --labels '{shown}=LABEL'"
        )

    def _meaning_of_no(self) -> Label | None:
        """NO means contradiction in three-way data such as RTE-3, and non-entailment otherwise."""
        if self._all_values is None:
            return None
        return Label.CONTRADICTION if self._is_three_way() else Label.NON_ENTAILMENT

    def _is_three_way(self) -> bool:
        seen = self._spellings
        return any(map(self._shows_three_ways, seen)) or ("n" in seen and not seen & _YES_WORDS)

    def _shows_three_ways(self, key: str) -> bool:
        if key in self._chosen:
            return self._chosen[key] is Label.NEUTRAL
        return key in ("e", "c") or (key != "n" and _USUAL.get(key) is Label.NEUTRAL)

    @cached_property
    def _spellings(self) -> set[str]:
        """The source's values, read only as far as the first that shows it to be three-way."""
        seen: dict[str, str] = {}
        for text in map(str, self._all_values or ()):
            if text not in seen and len(seen) < 1000:
                seen[text] = _key(text)
                if self._shows_three_ways(seen[text]):
                    break
        return set(seen.values())


def _meaning(name: object) -> Label | None:
    if _key(name) not in _USUAL:
        raise EopError(
            f"--labels takes VALUE=LABEL, and '{name}' is no label. {suggest(str(name), Label)} "
            "Use - for no gold label."
        )
    return _USUAL[_key(name)]
