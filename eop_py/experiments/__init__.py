"""Experiments: many runs on the same pairs, which share their analyses and features."""
