"""The probability of a proof: how often proofs of its kind were right."""

import tomllib
from importlib import resources

from eop_plugins.edas.natural_logic.proof import Proof
from eop_plugins.edas.natural_logic.relations import Reason

_FILE = resources.files(__package__) / "precision.toml"
_COUNTS: dict[str, list[int]] = tomllib.loads(_FILE.read_text(encoding="utf-8"))
_INCIDENTAL = frozenset({Reason.ARTICLE, Reason.AGREEMENT, Reason.OWN_SYNONYM})
# These sorts of edit are too rare to measure singly, so they are counted in groups.
_POOLED = {
    Reason.QUANTIFIER: "an amount",
    Reason.NUMBER: "an amount",
    Reason.NUMERAL: "an amount",
    Reason.EMPHASIS: "a comment",
    Reason.ASIDE: "a comment",
    Reason.RELATED_WORD: "a related verb, adjective or adverb",
    Reason.OPPOSITE: "a related verb, adjective or adverb",
    Reason.CONTRARY: "a fallacy",
    Reason.CONVERSE: "a fallacy",
    Reason.UNFINISHED: "a fallacy",
    Reason.NOT_BOTH: "a fallacy",
    Reason.OTHER_TERM: Reason.OTHER_TERM.value,
    Reason.PERIOD: Reason.PERIOD.value,
    Reason.KIND: Reason.KIND.value,
    Reason.CONJUNCT: "a conjunct",
    Reason.CLAUSE: "a clause or an object",
    Reason.OBJECT: "a clause or an object",
}


def kinds(proof: Proof) -> set[str]:
    """The proof's keys in precision.toml: its sorts of edit, and whatever makes it harder."""
    found = {"a negation"} if proof.t_negations or proof.h_negations else set()
    if not proof.is_short and any(step.above for step in proof.steps):
        found.add("an edit under an operator, in a longer sentence")
    for step in proof.steps:
        reason = step.edit.reason
        if reason not in _INCIDENTAL:
            place = "under an operator" if step.above else "under no operator"
            found.add(_POOLED.get(reason, f"{reason}, {place}"))
    return found or {Reason.ARTICLE.value}


def probability(proof: Proof) -> float:
    """The precision of the proof's weakest kind, smoothed by Laplace's rule of succession."""
    counts = (_COUNTS.get(kind, [0, 0]) for kind in kinds(proof))
    return min((right + 1) / (measured + 2) for right, measured in counts)
