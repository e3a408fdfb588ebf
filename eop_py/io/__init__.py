"""Reading pairs, writing results, and resuming an interrupted output."""
