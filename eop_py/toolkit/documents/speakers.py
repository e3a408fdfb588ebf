"""Finds the speakers of a transcript."""

import re
from collections import Counter
from collections.abc import Iterable

from eop_py.toolkit.documents.lines import LABEL, LABEL_WITH_ROLE

_NAME_OR_ROLE = re.compile(r" \([A-Z][^()]*\)$|, [^()]*$")


class Speakers:
    """The speakers are the labels with a time, or all labels if one of several recurs."""

    def __init__(self, paragraphs: Iterable[str], *, has_lines: bool) -> None:
        self._has_lines = has_lines  # Without lines, a name before a colon is weaker evidence.
        self.label = LABEL_WITH_ROLE if has_lines else LABEL
        in_text = re.compile(rf"(?:^[ \t]*|(?<=[.!?] )){self.label.pattern}", re.MULTILINE)
        labels = [found for text in paragraphs if ":" in text for found in in_text.finditer(text)]
        counts = Counter(label["name"] for label in labels)
        timed = {label["name"] for label in labels if label["time"] or label["after"]}
        is_shortened = any(self._short(name) in counts for name in counts)
        recurs = len(counts) > 1 and (max(counts.values()) > 1 or is_shortened)
        self._labels = timed | (set(counts) if recurs else set())
        self._in_full: dict[str, str] = {}

    def named(self, label: str) -> str:
        """Return who speaks, or "" if nobody does. After "Agent (Noor)", "Agent" is Noor."""
        if label not in self._labels:
            return ""
        if short := self._short(label):
            self._in_full[short] = label
        return self._in_full.get(label, label)

    def _short(self, label: str) -> str:
        """The label without the name or role that follows it, or "" if it has none."""
        addition = _NAME_OR_ROLE.search(label)
        return label[: addition.start()] if addition and self._has_lines else ""
