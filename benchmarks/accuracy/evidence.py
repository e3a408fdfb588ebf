"""docs/checking.md: whether a sentence encoder would choose better evidence than shared words."""

from statistics import mean

from accuracy import figure
from accuracy.scoring import percent
from eop_py import Context, Label, read_pairs
from eop_py.contracts.spec import parse_spec
from eop_py.toolkit.documents import SegmentIndex, split_document

WORDS = 130
"""How many words of evidence the first look of check.yaml reads."""
WAYS = {"Shared words": (1, 0), "Meaning": (0, 1), "Both": (1, 0.25)}
"""The weights of the score for shared words and of the similarity in meaning. For "Both", 0.25
selected more gold sentences than 0.5 or 1."""


class Mixed(SegmentIndex):
    """Ranks segments by a weighted sum of their score for shared words and their similarity."""

    def __init__(self, segments, similarities, of_gain, of_similarity):
        super().__init__([segments])
        self.scores, self.of_gain = of_similarity * similarities.astype(float), of_gain

    def _ranked(self, claim):
        if not self.scores.any():
            return super()._ranked(claim)
        scores = self.scores.copy()
        for at, gain in super()._ranked(claim):
            scores[at] += self.of_gain * gain
        return iter(sorted(enumerate(scores), key=lambda scored: -scored[1]))


def supported_claims():
    return [pair for pair in read_pairs("wice") if pair.label is Label.ENTAILMENT]


def encoded(pair, meaning):
    segments = split_document(pair.text, "en")
    index = meaning.index([segment.statement for segment in segments])
    return segments, index.similarities([pair.hypothesis])[0]


def found(pair, index):
    """The share of the gold sentences that is read, and whether the first citation is one."""
    selection, gold = index.select(pair.hypothesis, WORDS), set(pair.extra["cited_lines"])

    def lines(places):
        spans = [(index.segments[at].start, index.segments[at].end) for at in places]
        first_and_last = ([pair.text.count("\n", 0, end) + 1 for end in span] for span in spans)
        return {line for first, last in first_and_last for line in range(first, last + 1)}

    return len(gold & lines(selection.chosen)) / len(gold), bool(gold & lines(selection.cited[:1]))


@figure(minutes=2)
def checking_evidence():
    meaning = Context().build(parse_spec("neighbours", "meaning"))
    claims = [(pair, encoded(pair, meaning)) for pair in supported_claims()]
    yield "Evidence chosen by", "Gold sentences read", "The first citation is gold"
    for name, weights in WAYS.items():
        results = [found(pair, Mixed(*source, *weights)) for pair, source in claims]
        yield name, *(percent(mean(column)) for column in zip(*results, strict=True))
