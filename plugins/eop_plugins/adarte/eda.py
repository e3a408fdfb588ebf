"""The AdArte EDA: transformations as a classifier's features (section 5)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from eop_plugins.adarte.options import AdArteOptions
from eop_plugins.adarte.transformations import judge, transformation, tree_of
from eop_py import AnalysedPair, Evidence, Explanation, Layer, batches
from eop_py.toolkit.alignment import Alignment, Edit, Operation, align, tree_pairs
from eop_py.toolkit.features import FeatureEDA, Features, most_telling_first
from eop_py.toolkit.trees import diagram


class AdArte(FeatureEDA):
    options: AdArteOptions
    needs = frozenset({Layer.LEMMAS, Layer.DEPENDENCIES})

    def features(self, pairs: Sequence[AnalysedPair]) -> Iterator[Features]:
        for batch in batches(pairs, 5000):
            yield from map(self._features, self._align(batch))

    def explain(self, pair: AnalysedPair) -> Explanation:
        alignment = self._align([pair])[0]
        names = [transformation(self.options, alignment, edit) for edit in alignment.edits]
        distinct = list(dict.fromkeys(names))
        effects = self.effects(self.features_of([pair])[0], [[name] for name in distinct])
        weights = dict(zip(distinct, effects, strict=True))
        evidence = [
            _evidence(edit, weights[name])
            for edit, name in zip(alignment.edits, names, strict=True)
        ]
        changes = sum(edit.operation is not Operation.MATCH for edit in alignment.edits)
        return Explanation(
            f"Edits that turn T into H: {changes}, at a cost of {alignment.distance:g}.",
            most_telling_first(evidence),
            (diagram("Text", alignment.t), diagram("Hypothesis", alignment.h)),
        )

    def _align(self, pairs: Sequence[AnalysedPair]) -> list[Alignment]:
        build = partial(tree_of, self.options)
        return align(tree_pairs(pairs, build), self.context.knowledge, partial(judge, self.options))

    def _features(self, alignment: Alignment) -> Features:
        options = self.options
        names = [
            transformation(options, alignment, edit)
            for edit in alignment.edits
            if edit.operation in options.transformations
        ]
        return dict.fromkeys(names, 1.0) if options.binary else Counter(names)


def _evidence(edit: Edit, weight: float) -> Evidence:
    nodes = [f"{node.word} ({node.dep})".lstrip() for node in (edit.t, edit.h) if node]
    return Evidence(
        f"{edit.operation} {' → '.join(nodes)}",
        weight,
        "edit",
        str(edit.relation) if edit.relation else None,
        (edit.t.place,) if edit.t else (),
        (edit.h.place,) if edit.h else (),
    )
