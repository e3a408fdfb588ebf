"""The values that every layer passes around: pairs, labels, analyses, decisions and metrics."""
