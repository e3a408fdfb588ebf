"""Finds the heads of a constituency parser's phrases."""

from collections.abc import Iterable

from eop_py.core.analysis import Analysis, Span
from eop_py.core.roles import Role
from eop_py.toolkit.constituents.dependencies import top_down


def with_heads(analysis: Analysis, spans: Iterable[Span]) -> tuple[Span, ...]:
    """Return `spans`, each with its head: its word that is highest in the dependency tree."""
    tokens = analysis.tokens
    depths = [0] * len(tokens)
    roots = [index for index, token in enumerate(tokens) if token.head < 0]
    for head in top_down(roots, analysis.children):
        for dependent in analysis.children[head]:
            depths[dependent] = depths[head] + 1

    # Where the two parsers disagree, a span has several highest words. The one that governs
    # others is the likelier head.
    ranks = [
        (role is Role.PUNCTUATION, depth, not dependents)
        for role, depth, dependents in zip(analysis.roles, depths, analysis.children, strict=True)
    ]
    return tuple(
        span._replace(head=min(range(span.start, span.end), key=ranks.__getitem__))
        for span in spans
    )
