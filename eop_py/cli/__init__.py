"""The `eop` command: thin callers of the Recognizer."""
