"""spaCy as a pipeline."""
