"""`python -m eop_py` is the `eop` command."""

import sys

from eop_py.cli.app import start

if __name__ == "__main__":
    sys.exit(start())
