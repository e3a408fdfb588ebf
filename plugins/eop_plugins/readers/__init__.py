"""The file formats that pairs come in."""

from eop_py import Plugin

READERS: list[Plugin] = []
