"""WordNet as a knowledge resource."""
