"""A threshold on the weighted word edit distance from T to H."""
