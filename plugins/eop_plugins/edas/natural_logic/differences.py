"""Where two sentences differ.

A small parser often gives different trees to sentences that differ by one word. So the shared
aligner is handed each sentence as a chain, in the order of its words, and the trees are consulted
only to say what a difference means.
"""

from collections.abc import Sequence
from typing import NamedTuple

from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Lexicon, Role
from eop_py.toolkit.alignment import Comparison, Operation, Verdict, align
from eop_py.toolkit.trees import Node, Tree


class Difference(NamedTuple):
    """A stretch of T's words and the stretch that replaces it in H, as word positions."""

    t: range
    h: range

    def shifted(self, steps: int) -> "Difference":
        return Difference(*(range(side.start + steps, side.stop + steps) for side in self))


def differences(pairs: Sequence[tuple[Wording, Wording]]) -> list[list[Difference]]:
    """For each pair, the stretches that differ, with as few words in them as possible."""
    middles = [middle(t.words, h.words) for t, h in pairs]
    found = [[rest] if rest.t or rest.h else [] for rest in middles]
    chains = {}
    for number, ((t, h), rest) in enumerate(zip(pairs, middles, strict=True)):
        t_words = t.words[rest.t.start : rest.t.stop]
        if not set(t_words).isdisjoint(h.words[rest.h.start : rest.h.stop]):
            chains[number] = _chain(t.words, rest.t), _chain(h.words, rest.h)
    for number, alignment in zip(chains, align([*chains.values()], Lexicon(), _judge), strict=True):
        matches = [(edit.t.token, edit.h.token) for edit in alignment.edits if edit.t and edit.h]
        found[number] = _between(*pairs[number], middles[number], sorted(matches))
    return found


def slack(t: Wording, h: Wording, difference: Difference, limit: int) -> int:
    """How far left an added stretch can slide: "a hat [or a] cap" is also "[a hat or] a cap"."""
    if difference.t and difference.h:
        return 0
    words, stretch = (t.words, difference.t) if difference.t else (h.words, difference.h)
    steps = 0
    while steps < limit and words[stretch.start - steps - 1] == words[stretch.stop - steps - 1]:
        steps += 1
    return steps


def middle(t: Sequence[str], h: Sequence[str]) -> Difference:
    """What is left between the common beginning and the common end."""
    shortest, start, end = min(len(t), len(h)), 0, 0
    while start < shortest and t[start] == h[start]:
        start += 1
    while start + end < shortest and t[-1 - end] == h[-1 - end]:
        end += 1
    return Difference(range(start, len(t) - end), range(start, len(h) - end))


def _chain(words: Sequence[str], positions: range) -> Tree:
    """The words as a tree, each under the one before, so the earlier of two equal matches wins."""
    return [
        Node(at, "", words[at], "", "", "", Role.OTHER, (0, 0), -1 if at == positions[0] else up, 0)
        for up, at in enumerate(reversed(positions), 1)
    ]


def _judge(words: Comparison) -> Verdict:
    return Verdict(Operation.MATCH, 0) if words.same_lemma else Verdict(Operation.REPLACE, 3)


def _between(
    t: Wording, h: Wording, rest: Difference, matches: list[tuple[int, int]]
) -> list[Difference]:
    """The stretches between the matched words. Two are joined if one can slide up to the other."""
    found: list[Difference] = []
    t_start, h_start = rest.t.start, rest.h.start
    for t_stop, h_stop in [*matches, (rest.t.stop, rest.h.stop)]:
        new = Difference(range(t_start, t_stop), range(h_start, h_stop))
        if new.t or new.h:
            gap = t_start - found[-1].t.stop if found else 0
            if found and slack(t, h, new, gap) == gap:
                last = found.pop()
                new = Difference(
                    range(last.t.start, t_stop - gap), range(last.h.start, h_stop - gap)
                )
            found.append(new)
        t_start, h_start = t_stop + 1, h_stop + 1
    return found
