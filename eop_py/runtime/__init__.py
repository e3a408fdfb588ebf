"""The Recognizer, and what it runs on: the analysis cache, saved models and workers."""
