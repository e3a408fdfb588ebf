"""Finds the claims of an answer, and the facts that each one states."""

from eop_py.checking.claims.finding import Claim, find_claims

__all__ = ["Claim", "find_claims"]
