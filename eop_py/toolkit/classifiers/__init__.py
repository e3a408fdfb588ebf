"""Classifiers that a config can choose.

They are fitted by scikit-learn, but predict from plain arrays. A saved model therefore holds no
pickle, and still opens after a scikit-learn upgrade.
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
