"""The flags --strict and --min-supported, with which `eop check` can fail a CI build."""

import logging
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eop_py.io.reading.row_files import row_file
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

NOT_SUPPORTED = 3

Tally = Counter[bool | None]
"""How many answers have each value of `supported`. None is for an answer with no claim."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Gate:
    strict: bool = False
    """Exit with status 3 if a claim is not supported."""
    min_supported: Annotated[float | None, Parameter(metavar="SHARE")] = None
    """Exit with status 3 if less than this share of the answers is supported, such as 0.9."""

    def check(self) -> None:
        """Refuse a share that is out of range. Call this before the model is opened."""
        if self.min_supported is not None and not 0 <= self.min_supported <= 1:
            raise EopError("--min-supported takes a share from 0 to 1. For 90%, write 0.9.")

    @property
    def is_set(self) -> bool:
        return self.strict or self.min_supported is not None

    def status(self, tally: Tally, set_aside: int) -> int:
        """Return the exit status. `set_aside` is the number of rows that could not be checked."""
        failed = self.strict and bool(tally[False] or set_aside)
        if self.min_supported is not None:
            # Every row counts, so that a chatbot that refuses every question cannot pass.
            total = tally.total() + set_aside
            too_few = tally[True] / total < self.min_supported
            others = {"not supported": tally[False], "no claim": tally[None], "bad row": set_aside}
            log.log(
                logging.WARNING if too_few else logging.INFO,
                "%s of %s answers are supported, which is %s --min-supported %g.%s",
                f"{tally[True]:,}",
                f"{total:,}",
                "below" if too_few else "enough for",
                self.min_supported,
                "".join(f" {name.capitalize()}: {n:,}." for name, n in others.items() if n),
            )
            failed |= too_few
        return NOT_SUPPORTED if failed else 0


NO_GATE = Gate()


def written_tally(output: Path) -> Tally:
    """Count the results in an output file. After --resume, it has those of earlier runs too."""
    values = {True: True, "true": True, False: False, "false": False}
    with row_file(output, lambda cells: "supported" in cells) as written:
        return Counter(values.get(row["supported"]) for row in written.rows())
