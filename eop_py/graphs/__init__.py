"""Entailment graphs: from a pile of statements to a hierarchy."""
