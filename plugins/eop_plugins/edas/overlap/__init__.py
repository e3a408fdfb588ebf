"""A classifier over how much of H is covered by T."""
