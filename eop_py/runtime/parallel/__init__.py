"""Runs work on other cores and machines."""

from eop_py.runtime.parallel.task import Task
from eop_py.runtime.parallel.workers import Workers

__all__ = ["Task", "Workers"]
