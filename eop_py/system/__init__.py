"""What knows nothing of entailment: errors, safe files, downloads, batches and progress."""
