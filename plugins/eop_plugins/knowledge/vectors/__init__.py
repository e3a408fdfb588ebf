"""Word vectors as a knowledge resource."""
