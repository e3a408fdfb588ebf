"""Equation 6: two tree kernels, summed, under the best correspondence of placeholders."""
