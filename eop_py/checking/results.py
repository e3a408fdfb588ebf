"""The result of checking an answer."""

from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Any

from eop_py.io.writing.record_files import Record, RecordKind


class Verdict(StrEnum):
    """Whether the sources support one segment of an answer."""

    SUPPORTED = auto()
    CONTRADICTED = auto()
    UNSUPPORTED = auto()
    """The sources do not say it, or say it only under a condition."""
    NOT_A_CLAIM = auto()


@dataclass(frozen=True, slots=True)
class Citation:
    """The part of a source that a verdict rests on."""

    source: int
    """The index into the sources as they were given."""
    start: int
    end: int
    """Offsets in code points, into the source's string or file."""
    text: str
    line: int
    """The line that it starts on, from 1."""
    name: str | None
    """The file, if the source is one."""


@dataclass(frozen=True, slots=True)
class CheckedClaim:
    """One segment of an answer, with its verdict. `answer[start:end] == text`."""

    text: str
    start: int
    end: int
    verdict: Verdict
    score: float | None = None
    """The probability that the sources support it, or None if it is not a claim."""
    citations: tuple[Citation, ...] = ()
    """The strongest citation comes first."""
    facts: tuple[str, ...] = ()
    """The statements that it was read as, the least supported first."""
    reason: str | None = None
    """For a claim that is not supported, the words at fault, where they are known."""


@dataclass(frozen=True, slots=True)
class CheckResult:
    """An answer's claims, in order. With no claim among them, `supported` and `score` are None."""

    id: str
    supported: bool | None
    """Whether every claim is supported."""
    score: float | None
    """The lowest of the claims' scores."""
    claims: tuple[CheckedClaim, ...]

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain data, in the form that `--json` and the service use."""
        claims = [
            asdict(claim)
            | {"verdict": claim.verdict.value, "facts": list(claim.facts)}
            | {"citations": list(map(asdict, claim.citations))}
            for claim in self.claims
        ]
        return {"id": self.id, "supported": self.supported, "score": self.score, "claims": claims}


_KEYS = ["id", "supported", "score", "claims"]


def _is_record(record: Record) -> bool:
    """Whether this is an unedited result. One that a user has edited must not be replaced."""
    if list(record) != _KEYS:
        return False
    verdicts = {claim["verdict"] for claim in record["claims"]} - {Verdict.NOT_A_CLAIM}
    return record["supported"] is (verdicts == {Verdict.SUPPORTED} if verdicts else None)


CHECKS = RecordKind("checks", "case", _is_record, _KEYS.__eq__, dict)
