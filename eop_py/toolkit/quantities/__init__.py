"""Numbers, measures, dates and times in English text, each as an interval with a dimension."""

from eop_py.toolkit.quantities.comparison import Comparison, Verdict, compare
from eop_py.toolkit.quantities.elapsed import duration_between, time_after
from eop_py.toolkit.quantities.features import quantity_features
from eop_py.toolkit.quantities.finding import find_quantities
from eop_py.toolkit.quantities.quantity import TIMES, Form, Interval, Quantity
from eop_py.toolkit.quantities.support import unstated_quantities

__all__ = [
    "TIMES",
    "Comparison",
    "Form",
    "Interval",
    "Quantity",
    "Verdict",
    "compare",
    "duration_between",
    "find_quantities",
    "quantity_features",
    "time_after",
    "unstated_quantities",
]
