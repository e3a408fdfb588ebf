"""The evidence for one decision. A weight is what the probability loses without that evidence."""

from collections.abc import Iterable, Iterator
from textwrap import shorten

import numpy as np

from eop_plugins.edas.placeholder_kernel.model import Model
from eop_plugins.edas.placeholder_kernel.options import Space
from eop_plugins.edas.placeholder_kernel.rules import marked, rules, variable
from eop_plugins.edas.placeholder_kernel.trees import Node, Tree, placeholders
from eop_py import AnalysedPair, Analysis, Diagram, Evidence, Explanation, most_probable
from eop_py.toolkit.arrays import Floats
from eop_py.toolkit.features import most_telling_first
from eop_py.toolkit.phrases import Phrase

_RULES = 5
_TRAINING_PAIRS = 3
_WEIGHED_ANCHORS = 50
"""Weighing an anchor costs a whole decision, so further anchors are listed without a weight."""


def explain(model: Model, pair: AnalysedPair) -> Explanation:
    spaces, weigher = model.spaces, _Weigher(model, pair)
    evidence = [
        *weigher.rules(),
        *weigher.anchors(),
        *weigher.features(),
        *weigher.training_pairs(),
    ]
    diagrams: Iterable[Diagram] = ()
    if spaces.with_trees:
        trees = spaces.trees(spaces.with_trees[-1], pair)
        diagrams = map(_diagram, ("Text", "Hypothesis"), trees)
    return Explanation(
        f"Compared with {len(model.examples):,} support vectors in "
        f"{' + '.join(spaces.options.spaces)}. Each weight is what the probability loses without "
        "that evidence.",
        most_telling_first(evidence),
        tuple(diagrams),
    )


class _Weigher:
    """Weighs evidence by taking its share out of the decision's margins."""

    def __init__(self, model: Model, pair: AnalysedPair) -> None:
        self.model, self.pair, self.spaces = model, pair, model.spaces
        self.coefficients = model.classifier.margins.coefficients
        self.kernel_row = model.kernel_rows([pair])
        self.margins = model.classifier.margins.scores(self.kernel_row)

    def losses(self, shares: Floats) -> list[float]:
        margins = np.vstack([self.margins, self.margins - shares])
        probabilities = self.model.classifier.calibration.probabilities(margins)
        chosen = probabilities[:, most_probable(probabilities[0])]
        return list((chosen[0] - chosen[1:]).tolist())

    def rules(self) -> Iterator[Evidence]:
        pair = self.pair
        found = [
            rule for space in self.spaces.with_trees for rule in rules(self.model, space, pair)
        ]
        losses = self.losses(np.array([rule.margins for rule in found])) if found else []
        for index in _largest(losses, _RULES):
            rule = found[index]
            places = _places(pair.t, rule.t.tokens), _places(pair.h, rule.h.tokens)
            source = f"in {rule.support_vectors:,} of the support vectors"
            yield Evidence(str(rule), losses[index], "rule", source, *places)

    def anchors(self) -> Iterator[Evidence]:
        pair, spaces = self.pair, self.spaces
        if not spaces.use_anchors:
            return
        (anchoring,) = spaces.anchorings([pair])
        weighed = anchoring.anchors[:_WEIGHED_ANCHORS]
        without = [spaces.reanchored(pair, anchoring.without(anchor)) for anchor in weighed]
        rows = self.model.kernel_rows([pair, *without])
        losses = iter(self.losses(self.margins - self.model.classifier.margins.scores(rows)[1:]))
        names = placeholders(pair, anchoring.anchors, spaces.options.chunks)
        for (t, h, link), name in zip(anchoring.anchors, names, strict=True):
            left, right = link.phrases or (Phrase.of(pair.t, t), Phrase.of(pair.h, h))
            words = f"{left.quote(pair.t)} {link.type.symbol} {right.quote(pair.h)}"
            places = left.places(pair.t), right.places(pair.h)
            loss = next(losses, None)
            yield Evidence(f"{variable(name)}: {words}", loss, "anchor", link.source, *places)

    def features(self) -> Iterator[Evidence]:
        """Overlap is weighed against the training pairs' mean, a trigger against its absence."""
        model, spaces = self.model, self.spaces
        (values,) = spaces.features([self.pair], model.overlap)
        weights = [spaces.options.spaces[space] for space, _ in spaces.flat_features]
        losses = self.losses((values * weights)[:, None] * (model.features.T @ self.coefficients))
        for (space, name), value, loss in zip(spaces.flat_features, values, losses, strict=True):
            if space is Space.LEX and model.overlap:
                mean = model.overlap.mean
                share = abs(mean + value * model.overlap.deviation)
                description = f"T covers {share:.0%} of H, against {mean:.0%} in training"
                yield Evidence(description, loss, "feature")
            elif value:
                yield Evidence(f"the {name} trigger fires", loss, "feature")

    def training_pairs(self) -> Iterator[Evidence]:
        """The most influential training pairs, by their trees if there are any.

        In `lex`, the same extreme pairs would always come first.
        """
        model, spaces = self.model, self.spaces
        values = self.kernel_row[0]
        if spaces.with_trees:
            values = values - model.flat_rows([self.pair])[0]
        losses = self.losses(values[:, None] * self.coefficients)
        for index in _largest(losses, _TRAINING_PAIRS):
            text, hypothesis, label = model.examples[index]
            description = f"{shorten(text, 300)} → {shorten(hypothesis, 300)} ({label})"
            yield Evidence(description, losses[index], "training pair")


def _largest(losses: list[float], count: int) -> list[int]:
    order = np.argsort(-np.abs(losses), kind="stable")[:count]
    return [int(index) for index in order if losses[index]]


def _places(analysis: Analysis, tokens: Iterable[int]) -> tuple[tuple[int, int], ...]:
    return tuple((analysis.tokens[index].start, analysis.tokens[index].end) for index in tokens)


def _diagram(title: str, tree: Tree) -> Diagram:
    labels: list[str] = []
    parents: list[int] = []
    above: dict[Node, int] = {}
    for node in tree:
        above |= dict.fromkeys(node.children, len(labels))
        labels.append(marked(node.label, node))
        parents.append(above.get(node, -1))
        if node.word is not None:
            parents.append(len(labels) - 1)
            labels.append(node.word)
    return Diagram(title, tuple(labels), tuple(parents))
