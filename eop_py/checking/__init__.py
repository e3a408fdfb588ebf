"""Checks whether an answer is supported by its sources, and where."""
