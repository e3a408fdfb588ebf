"""The service's limits and access rules."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_body: int = 2**20
    """The most bytes in a request's body. More gets status 413."""
    max_pairs: int = 1000
    """The most pairs, cases or texts in a request. More gets status 413."""
    max_tokens: int = 1_000_000
    """The highest estimated cost of a request, in tokens. More gets status 413."""
    max_queue: int = 256
    """The most requests that may wait in each queue. Another gets status 429."""
    body_seconds: float = 30
    """How long a request's body may take to arrive. Longer gets status 408."""
    shutdown_seconds: float = 25
    """How long accepted requests may go on after SIGTERM. Then they get status 503."""


@dataclass(frozen=True, kw_only=True)
class Access:
    token: str | None = field(default=None, repr=False)
    hosts: frozenset[str] | None = None
    """The names that a Host header may hold, in lower case, or None for any."""
