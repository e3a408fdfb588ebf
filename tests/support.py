"""Helpers that tests import."""

import os

import pytest

real_data = pytest.mark.skipif(
    not os.environ.get("EOP_DATA"), reason="set EOP_DATA to a folder with the public data sets"
)
