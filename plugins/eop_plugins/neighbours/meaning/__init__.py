"""Neighbours by meaning, from a sentence encoder."""
