"""The HTTP service behind `eop serve`. It needs the `serve` extra."""
