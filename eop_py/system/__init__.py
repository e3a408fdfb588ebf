"""General utilities: errors, safe file writes, downloads, batches and progress bars."""
