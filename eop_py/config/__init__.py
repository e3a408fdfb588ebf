"""The config model, and the formats that it can be written in."""
