"""Readers of file formats, independent of what the rows mean."""
