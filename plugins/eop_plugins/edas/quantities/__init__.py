"""Decides a pair by comparing its numbers, measures, dates and times."""
