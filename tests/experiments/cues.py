"""Small components that need no parser, and a record of all that they are asked to do."""

import numpy as np

import eop_py
from eop_py.toolkit.features import FeatureEDA, FeatureOptions

CUES = {"entailment": "surely", "contradiction": "never", "neutral": "maybe"}


class Log:
    def __init__(self):
        self.described, self.trained, self.predicted, self.asked = [], [], [], []
        self.prepared = 0


log = Log()


class CueOptions(FeatureOptions):
    deaf_to: tuple[str, ...] = ()
    fail: bool = False


class Cues(FeatureEDA):
    """The hypothesis's first word is the feature, with what the knowledge says of the two sides."""

    options: CueOptions

    def features(self, pairs):
        log.described += [pair.text for pair in pairs]
        words = [(pair.text.split()[0], pair.hypothesis.split()[0]) for pair in pairs]
        found = self.context.knowledge.relate([tuple(map(eop_py.Word, both)) for both in words])
        for (_, cue), relations in zip(words, found, strict=True):
            names = ["bias", cue, *(relation.kind.value for relation in relations)]
            yield {name: 1.0 for name in names if name not in self.options.deaf_to}

    def fit(self, pairs, targets):
        self.taught = {pair.text for pair in pairs}
        log.trained.append(self.taught)
        super().fit(pairs, targets)

    def predict(self, pairs):
        if self.options.fail:
            raise eop_py.EopError("this EDA was told to fail")
        log.predicted.append((self.taught, {pair.text for pair in pairs}))
        return super().predict(pairs)


class Fixed(eop_py.EDA):
    """Needs no training, and takes the cue at its word."""

    def predict(self, pairs):
        log.predicted.append((set(), {pair.text for pair in pairs}))
        rows = [[1 + 7 * p.hypothesis.startswith(cue) for cue in CUES.values()] for p in pairs]
        return np.array(rows) / np.sum(rows, axis=1, keepdims=True)


class CueKnowledgeOptions(eop_py.Options):
    cue: str


class CueKnowledge(eop_py.Knowledge):
    options: CueKnowledgeOptions

    def prepare(self):
        log.prepared += 1

    def relate(self, pairs):
        log.asked += [(self.options.cue, *pair) for pair in pairs]
        relation = eop_py.Relation(eop_py.RelationKind.ANTONYM, "Cues")
        return [[relation] * (right.lemma == self.options.cue) for _, right in pairs]
