"""The one seam through which work reaches other cores and machines."""

from eop_py.parallel.task import Task
from eop_py.parallel.workers import Workers

__all__ = ["Task", "Workers"]
