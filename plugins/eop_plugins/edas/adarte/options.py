"""AdArte's options."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from eop_py import OneOrMore
from eop_py.toolkit.alignment import Operation
from eop_py.toolkit.classifiers import ClassifierOptions, Svm
from eop_py.toolkit.features import FeatureOptions

Family = Literal[
    "transformations",
    "relations",
    "lemmas",
    "substitutions",
    "similarity",
    "tags",
    "coverage",
    "moves",
    "negation",
    "polarity",
    "qualifiers",
    "quantities",
]


class AdArteOptions(FeatureOptions):
    classifier: ClassifierOptions = Svm(kernel="poly", degree=2)
    """`svm`, `forest`, `tree`, `logistic` or `naive_bayes`, with its own options."""
    node_match: Literal["lemma_dep", "lemma", "dep"] = "lemma_dep"
    """What two nodes must share to match: lemma and dependency relation, or just one of them."""
    form: Literal["dep", "path", "path_lemma"] = "dep"
    """How a feature names a node: its relation, its path to the root, or path, lemma and tag."""
    transformations: Annotated[tuple[Operation, ...], OneOrMore, Field(min_length=1)] = tuple(
        Operation
    )
    """The kinds of transformation that become features."""
    binary: bool = True
    """Whether a feature says that a transformation occurs, or counts how often."""
    keep_punctuation: bool = False
    """Whether punctuation stays in the trees."""
    negative_pronouns: bool = False
    """Whether "nobody", "nothing" and "none" have the relation `neg`, as "no" and "not" do."""
    mark_links: bool = False
    """Whether a match that rests on a preserving relation is a feature of its own."""
    costs: Literal["flat", "graded"] = "flat"
    """`graded` makes related words cheaper to pair than unrelated ones, wherever they stand."""
    features: dict[Family, PositiveFloat] = Field({"transformations": 1}, min_length=1)
    """The families of features, each with the weight that scales it. The paper has only
    `transformations`; the others are `relations`, `lemmas`, `substitutions`, `similarity`, `tags`,
    `coverage`, `moves`, `negation`, `polarity`, `qualifiers` and `quantities`."""

    @property
    def richer(self) -> bool:
        return self.features.keys() != {"transformations"}
