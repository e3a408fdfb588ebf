"""`python -m eop_py` is the `eop` command."""

import sys

from eop_py.cli.app import main

if __name__ == "__main__":
    sys.exit(main())
