"""Code that several algorithms share. Every module directly in this package is public."""
