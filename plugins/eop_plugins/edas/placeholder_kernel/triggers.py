"""The space `trig`: three fixed rules that suggest entailment (section 5.2)."""

from collections.abc import Iterator
from typing import NamedTuple

from eop_plugins.edas.placeholder_kernel.anchors import Anchoring, AnchorType
from eop_py import AnalysedPair, Analysis, Role
from eop_py.toolkit.polarity import dependent


class Triggers(NamedTuple):
    svo: bool
    """T and H share a subject, verb and object."""
    apposition: bool
    """H says "X is Y", and T has "X, Y"."""
    anaphora: bool
    """T and H share a subject, verb and object once T's relative pronoun is resolved."""


class _Clause(NamedTuple):
    subject: int | None
    verb: int
    object: int | None


def triggers(pair: AnalysedPair, anchoring: Anchoring) -> Triggers:
    def alike(t: int | None, h: int | None) -> bool:
        if t is None or h is None:
            return h is None
        link = anchoring.candidates.get(h, {}).get(t)
        if link is None:  # a pronoun has no candidates
            return pair.t.tokens[t].lemma == pair.h.tokens[h].lemma
        return link.type is not AnchorType.ANTONYMY

    wanted = [clause for clause in _clauses(pair.h) if clause.subject is not None]

    def shared(clauses: list[_Clause]) -> bool:
        return any(all(map(alike, t, h)) for h in wanted for t in clauses)

    stated = list(_clauses(pair.t))
    appositions = [
        (token.head, index)
        for index, token in enumerate(pair.t.tokens)
        if pair.t.roles[index] is Role.APPOSITION
    ]
    return Triggers(
        svo=shared(stated),
        apposition=any(
            all(map(alike, t, h)) or all(map(alike, t[::-1], h))
            for h in _equations(pair.h)
            for t in appositions
        ),
        anaphora=shared([found for clause in stated for found in _resolved(pair.t, clause)]),
    )


def _clauses(analysis: Analysis) -> Iterator[_Clause]:
    """Yields each verb with its subject and object, as they would be in the active voice."""
    for verb, token in enumerate(analysis.tokens):
        if token.pos != "VERB":
            continue
        subject = dependent(analysis, verb, {Role.SUBJECT, Role.AGENT})
        if subject is not None and analysis.tokens[subject].pos == "ADP":
            subject = dependent(analysis, subject, {Role.PREPOSITION_OBJECT})
        if subject is None and token.head >= 0 and analysis.tokens[token.head].pos == "AUX":
            subject = dependent(analysis, token.head, {Role.SUBJECT})  # as in TIGER
        yield _Clause(subject, verb, dependent(analysis, verb, {Role.OBJECT, Role.PASSIVE_SUBJECT}))


def _equations(analysis: Analysis) -> Iterator[tuple[int, int]]:
    """The subject and the predicate of each sentence that says "X is Y"."""
    for root, token in enumerate(analysis.tokens):
        subject = dependent(analysis, root, {Role.SUBJECT}) if token.head < 0 else None
        if subject is None:
            continue
        predicate = dependent(analysis, root, {Role.PREDICATIVE})
        if dependent(analysis, root, {Role.COPULA}) is not None:
            yield subject, root
        elif token.pos == "AUX" and predicate is not None:
            yield subject, predicate


def _resolved(analysis: Analysis, clause: _Clause) -> Iterator[_Clause]:
    """A relative clause, with the noun that it modifies in its pronoun's place."""
    if analysis.roles[clause.verb] is not Role.RELATIVE_CLAUSE:
        return
    noun = analysis.tokens[clause.verb].head
    pronouns = [
        word
        for word in (clause.subject, clause.object)
        if word is not None and word < clause.verb and analysis.tokens[word].pos in ("PRON", "DET")
    ]
    if pronouns and min(pronouns) == clause.subject:
        yield clause._replace(subject=noun)
    elif pronouns:
        yield clause._replace(object=noun)
