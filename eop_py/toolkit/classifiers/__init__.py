"""Classifiers that a config can choose.

scikit-learn fits them. They predict from plain arrays, so that a saved model holds no pickle
and outlives a scikit-learn upgrade.
"""

from eop_py.toolkit.classifiers.calibration import Calibration
from eop_py.toolkit.classifiers.classifier import Classifier
from eop_py.toolkit.classifiers.options import (
    ClassifierOptions,
    ClassWeight,
    DecisionTree,
    Forest,
    Logistic,
    NaiveBayes,
    Svm,
    sample_weights,
)
from eop_py.toolkit.classifiers.precomputed import KernelClassifier

__all__ = [
    "Calibration",
    "ClassWeight",
    "Classifier",
    "ClassifierOptions",
    "DecisionTree",
    "Forest",
    "KernelClassifier",
    "Logistic",
    "NaiveBayes",
    "Svm",
    "sample_weights",
]
