"""One config model, and the ways of spelling it."""
