"""Which column holds the text, the hypothesis, the label and the id."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from eop_py.io.reading.label_spellings import is_label
from eop_py.system.errors import EopError, suggest
from eop_py.toolkit.tables import name_key

ROLES = ("id", "text", "hypothesis", "label")
"""The four roles, in the order in which `eop convert` writes them."""

USUAL_NAMES = {
    "text": (
        "text premise t sentence1 sentence_a sent1 s1 text1 text_a",
        "context evidence passage document",
        "sentence",
    ),
    "hypothesis": (
        "hypothesis hypo hyp h sentence2 sentence_b sent2 s2 text2 text_b",
        "claim statement conclusion",
        "question",
    ),
    "label": (
        "gold_label",
        "label gold entailment entailment_label entailment_judgment entailment_judgement",
        "labels class judgment judgement verdict value",
    ),
    "id": ("id", "pair_id", "uid", "guid", "idx", "index"),
}
"""Each role's names, in groups of falling priority. Two matches in one group are ambiguous."""

_GROUPS = {
    role: [set(map(name_key, group.split())) for group in groups]
    for role, groups in USUAL_NAMES.items()
}
_LIKE_A_ROLE = re.compile(rf"(extra\.)*({'|'.join(ROLES)})")
_ANSWER = re.compile(r".*(answer|response)(s|text)?|reply|completion|generation|output")


class Layout(NamedTuple):
    """The key at which a row holds each role."""

    id: Any
    text: Any
    hypothesis: Any
    label: Any
    extra: list[tuple[str, Any]]
    """Each other column's name in a pair, and its key in the row."""


def written_name(extra: str) -> str:
    """Return the name to write an extra column under: prefixed, if it clashes with a role."""
    return f"extra.{extra}" if _LIKE_A_ROLE.fullmatch(extra) else extra


def resembles_a_role(extra: str) -> bool:
    """Whether a column of this name could be taken for the text, the hypothesis or the label."""
    groups = (_GROUPS["text"][0], _GROUPS["hypothesis"][0], *_GROUPS["label"])
    return any(name_key(extra) in group for group in groups)


class Columns:
    """Finds the layouts of one source's rows."""

    def __init__(self, chosen: Mapping[str, str] | None, gold: bool) -> None:
        self._chosen = {role.lower(): str(name) for role, name in (chosen or {}).items()}
        for role in self._chosen:
            if role not in ROLES:
                raise EopError(
                    f"--columns takes ROLE=COLUMN, and '{role}' is not a role. "
                    f"{suggest(role, ROLES)}"
                )
        self._gold = gold
        self._first: Layout | None = None

    def is_header(self, cells: Sequence[str]) -> bool:
        keys = set(map(name_key, cells))
        return all(
            name_key(self._chosen[role]) in keys
            if role in self._chosen
            else any(keys & group for group in _GROUPS[role])
            for role in ("text", "hypothesis")
        )

    def names_a_side(self, names: Sequence[str]) -> bool:
        """Whether one of `names` is known to hold the text or the hypothesis."""
        known = set(map(name_key, self._chosen.values()))
        known = known.union(*_GROUPS["text"], *_GROUPS["hypothesis"])
        return not known.isdisjoint(map(name_key, names))

    def layout(self, row: Mapping[Any, Any]) -> Layout:
        keys = list(row)
        ours = tuple(keys[:4]) == ROLES and not self._chosen
        found = dict(zip(ROLES, ROLES, strict=True)) if ours else self._roles(row)
        extra = [(str(key), key) for key in keys if key not in found.values()]
        if ours:
            extra = [
                (name.removeprefix("extra.") if _LIKE_A_ROLE.fullmatch(name) else name, key)
                for name, key in extra
            ]
        layout = Layout(*map(found.get, ROLES), extra)  # type: ignore[call-arg, arg-type]
        self._first = self._first or layout
        return layout

    def _roles(self, row: Mapping[Any, Any]) -> dict[str, Any]:
        found = {role: self._named(role, row) for role in self._chosen}
        # Columns that were extra in the first row stay extra. Otherwise a row with no premise would
        # silently use another column, such as `context`.
        taken = [*found.values(), *(key for _, key in (self._first.extra if self._first else ()))]
        free = {key: name_key(str(key)) for key in row if key not in taken}
        for role in ROLES:
            if role not in found:
                found[role] = self._usual(role, free)
        if found["text"] is None and found["hypothesis"] is None and self._is_in_order(row):
            found |= dict(zip(("text", "hypothesis"), row, strict=False))
            if "label" not in self._chosen:
                found["label"] = next(iter(list(row)[2:]), None)
        self._refuse_answers(found, row)
        for role in ("text", "hypothesis"):
            if found[role] is None:
                raise self._not_found(role, row)
        if found["text"] == found["hypothesis"]:
            raise EopError(f"--columns names '{found['text']}' as both text and hypothesis.")
        return {role: key for role, key in found.items() if key is not None}

    def _refuse_answers(self, found: Mapping[str, Any], row: Mapping[Any, Any]) -> None:
        """Refuse to take `question` as the hypothesis when the row also has an answer.

        The question is the hypothesis in QNLI, but a row with an answer is meant for `eop check`.
        """
        hypothesis = found["hypothesis"]
        if "hypothesis" in self._chosen or name_key(str(hypothesis or "question")) != "question":
            return
        if hypothesis is None and self._first:
            return  # This row lacks a column that the others have, and is refused for that.
        for key in row:
            if key not in found.values() and _ANSWER.fullmatch(name_key(str(key))):
                raise EopError(
                    f"it holds an answer, in '{key}'. To check answers against their sources, use "
                    "`eop check`. To judge one column as it stands, name it: "
                    f"--columns {'text=NAME,' * (found['text'] is None)}hypothesis={key}"
                    + (f", or hypothesis={hypothesis}" if hypothesis else "")
                )

    def _named(self, role: str, row: Mapping[Any, Any]) -> Any:
        name = self._chosen[role]
        if name in row:
            return name
        for key in row:
            if name and name_key(str(key)) == name_key(name):
                return key
        optional = role in ("label", "id") and (not name or self._first or not self._gold)
        if optional:
            return None
        raise EopError(f"there is no column '{name}' for the {role}. {_listed(row)}")

    def _usual(self, role: str, free: Mapping[Any, str]) -> Any:
        for group in _GROUPS[role]:
            matches = [key for key, name in free.items() if name in group]
            if len(matches) == 1 or (matches and role == "id"):
                return matches[0]
            if matches and role == "label" and not self._gold:
                return None
            if matches:
                raise EopError(
                    f"the {role} could be in the column {' or '.join(map(repr, matches))}. "
                    f"Say which: --columns {role}={matches[0]}"
                )
        return None

    def _is_in_order(self, row: Mapping[Any, Any]) -> bool:
        """Whether a row without names is plainly a text, a hypothesis and perhaps a label."""
        values = list(row.values())
        if len(values) < 2 or not _is_numbered(row) or not all(map(_has_letters, values[:2])):
            return False
        if self._first:
            return True
        # An unusual header, such as "Source, Summary, Entailment", must not become a pair.
        sentences = [len(value.split()) > 2 or value[-1] in ".!?\u3002" for value in values[:2]]
        if len(values) > 2 and is_label(values[2]):
            return any(sentences)
        return all(sentences) and all(len(str(value).split()) < 2 for value in values[2:3])

    def _not_found(self, role: str, row: Mapping[Any, Any]) -> EopError:
        if self._first:
            return EopError(f"it has no '{getattr(self._first, role)}', as earlier rows do.")
        by_number = " With no header, number them: text=1,hypothesis=2,label=3." * _is_numbered(row)
        return EopError(
            f"no column is known to hold the {role}. {_listed(row)} "
            f"Name the columns: --columns text=NAME,hypothesis=NAME,label=NAME.{by_number}"
        )


def _is_numbered(row: Mapping[Any, Any]) -> bool:
    return all(str(key).isdigit() for key in row)


def _has_letters(value: object) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def _listed(row: Mapping[Any, Any]) -> str:
    shown = row.values() if _is_numbered(row) else row
    return (
        f"The row has: {', '.join(repr(str(each)[:40]) for each in list(shown)[:30]) or 'nothing'}."
    )
