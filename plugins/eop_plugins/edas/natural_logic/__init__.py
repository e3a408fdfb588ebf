"""Natural logic: proofs from monotonicity, over the edits that turn T into H."""
