"""Sorts texts into classes that the user names, with a Recognizer as the judge."""
