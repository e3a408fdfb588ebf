"""The AdArte EDA: transformations as a classifier's features (section 5)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from eop_plugins.edas.adarte.options import AdArteOptions
from eop_plugins.edas.adarte.richer import FAMILIES, PAIR_FAMILIES
from eop_plugins.edas.adarte.richer.contrast import Contrast
from eop_plugins.edas.adarte.richer.words import Wording
from eop_plugins.edas.adarte.transformations import judge, transformation, tree_of
from eop_py import AnalysedPair, Analysis, Evidence, Explanation, Layer, batches
from eop_py.toolkit.alignment import Alignment, Edit, Operation, align, tree_pairs
from eop_py.toolkit.features import FeatureEDA, Features, most_telling_first
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.trees import Node, diagram

_MOST_WEIGHED_ALONE = 200


class AdArte(FeatureEDA):
    options: AdArteOptions
    needs = frozenset({Layer.LEMMAS, Layer.DEPENDENCIES})

    def features(self, pairs: Sequence[AnalysedPair]) -> Iterator[Features]:
        for batch in batches(pairs, 5000):
            for pair, (alignment, contrast) in zip(batch, self._compare(batch), strict=True):
                yield {**self._features(alignment, contrast), **self._pair_features(pair)}

    def explain(self, pair: AnalysedPair) -> Explanation:
        alignment, contrast = next(self._compare([pair]))
        groups = self._weighed_together(alignment)
        own = self._pair_features(pair)
        features = {**self._features(alignment, contrast), **own}
        variants = (
            self._features(_without(alignment, group), contrast and contrast.without(group))
            for group in groups
        )
        losses = self.losses(features, ({**variant, **own} for variant in variants))
        weights = {edit: loss for group, loss in zip(groups, losses, strict=True) for edit in group}
        evidence = [_evidence(pair, edit, weights[edit]) for edit in alignment.edits]
        effects = self.effects(features, [[name] for name in own]) if own else []
        evidence += [Evidence(*weighed, "feature") for weighed in zip(own, effects, strict=True)]
        changes = sum(edit.operation is not Operation.MATCH for edit in alignment.edits)
        return Explanation(
            f"Edits that turn T into H: {changes}, at a cost of {alignment.distance:g}.",
            most_telling_first(evidence),
            (diagram("Text", alignment.t), diagram("Hypothesis", alignment.h)),
        )

    def _compare(
        self, pairs: Sequence[AnalysedPair]
    ) -> Iterator[tuple[Alignment, Contrast | None]]:
        options = self.options
        alignments = align(
            tree_pairs(pairs, partial(tree_of, options)),
            self.context.knowledge,
            partial(judge, options),
            across_deps=options.richer or options.costs == "graded",
            analyses=[(pair.t, pair.h) for pair in pairs],
        )
        if not options.richer:
            yield from ((alignment, None) for alignment in alignments)
            return
        known: dict[str, Wording] = {}
        for pair, alignment in zip(pairs, alignments, strict=True):
            if pair.text not in known:
                known[pair.text] = Wording.of(alignment.t, pair.t)
            if pair.hypothesis not in known:
                known[pair.hypothesis] = Wording.of(alignment.h, pair.h)
            yield alignment, Contrast.of(alignment, known[pair.text], known[pair.hypothesis])

    def _features(self, alignment: Alignment, contrast: Contrast | None) -> Features:
        features = {}
        for family, weight in self.options.features.items():
            if family == "transformations":
                found = self._transformations(alignment)
            elif family in PAIR_FAMILIES:
                continue
            else:
                assert contrast
                found = FAMILIES[family](contrast)
            for name, value in found.items():
                features[name] = weight * value
        return features

    def _pair_features(self, pair: AnalysedPair) -> Features:
        return {
            name: weight * value
            for family, weight in self.options.features.items()
            if family in PAIR_FAMILIES
            for name, value in PAIR_FAMILIES[family](pair, self.context.knowledge).items()
            if value
        }

    def _transformations(self, alignment: Alignment) -> Features:
        options = self.options
        names = [
            transformation(options, alignment, edit)
            for edit in alignment.edits
            if edit.operation in options.transformations
        ]
        return dict.fromkeys(names, 1.0) if options.binary else Counter(names)

    def _weighed_together(self, alignment: Alignment) -> list[set[Edit]]:
        """Groups the edits that share one weight in an explanation.

        Edits with the same feature are grouped. With richer features each edit is weighed alone,
        unless the script is long, since each weight costs a pass over the whole script.
        """
        alone = self.options.richer and len(alignment.edits) <= _MOST_WEIGHED_ALONE
        groups: defaultdict[Hashable, set[Edit]] = defaultdict(set)
        for edit in alignment.edits:
            groups[edit if alone else transformation(self.options, alignment, edit)].add(edit)
        return list(groups.values())


def _without(alignment: Alignment, edits: set[Edit]) -> Alignment:
    return alignment._replace(edits=[edit for edit in alignment.edits if edit not in edits])


def _evidence(pair: AnalysedPair, edit: Edit, weight: float) -> Evidence:
    t_phrase, h_phrase = edit.phrases or (None, None)
    t, t_places = _shown(edit.t, t_phrase, pair.t)
    h, h_places = _shown(edit.h, h_phrase, pair.h)
    description = f"{edit.operation} {' → '.join(filter(None, (t, h)))}"
    source = str(edit.relation) if edit.relation else None
    return Evidence(description, weight, "edit", source, t_places, h_places)


def _shown(
    node: Node | None, phrase: Phrase | None, analysis: Analysis
) -> tuple[str, tuple[tuple[int, int], ...]]:
    """One side of an edit in words, and its offsets."""
    if node and phrase:
        return f"{phrase.quote(analysis)} ({node.dep})", phrase.places(analysis)
    if node:
        return f"{node.word} ({node.dep})".lstrip(), (node.place,) if node.word else ()
    return "", ()
