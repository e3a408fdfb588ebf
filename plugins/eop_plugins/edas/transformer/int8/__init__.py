"""DeBERTa-v3's forward pass with 8-bit matrix products, for x86 CPUs with AVX2."""
