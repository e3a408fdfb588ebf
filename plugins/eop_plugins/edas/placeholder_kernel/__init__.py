"""Zanzotto, Pennacchiotti and Moschitti (2009): rewrite rules with variables, by tree kernels."""
