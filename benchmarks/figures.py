"""Measures the accuracy figures of the docs again, and says which have moved.

The exit status is 1 if a figure has moved and was not written, or could not be measured.
"""

import argparse
import difflib
import sys
import traceback

from accuracy import Figure, all_figures
from eop_py import suggest
from measuring import print_table


def rerun(figure: Figure, write: bool) -> str:
    try:
        measured = figure.measure()
        documented = figure.documented()
    except Exception:  # One failure must not end a run that takes hours.
        traceback.print_exc()
        return "failed"
    if measured == documented:
        print(measured if figure.file is None else "", flush=True)
        return "unchanged"
    if figure.file is None:
        changes = difflib.ndiff(documented.splitlines(), measured.splitlines())
        print("".join(f"{line}\n" for line in changes if not line.startswith("?")), flush=True)
    if write:
        figure.write(measured)
    return "rewritten" if write else "moved"


def main(arguments: list[str], figures: dict[str, Figure]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", help="figures, or their first words, such as kernel; by default all"
    )
    parser.add_argument("--list", action="store_true", help="list them, and measure nothing")
    parser.add_argument("--write", action="store_true", help="put the new figures in the docs")
    flags = parser.parse_args(arguments)
    chosen = {} if flags.names else figures
    for start in flags.names:
        named = {name: each for name, each in figures.items() if f"{name}-".startswith(f"{start}-")}
        if not named:
            parser.error(f"There is no figure '{start}'. {suggest(start, list(figures))}")
        chosen |= named
    if flags.list:
        rows = [(name, each.page().name, each.minutes) for name, each in chosen.items()]
        total = ("All", "", sum(each.minutes for each in chosen.values()))
        print_table(("Figure", "Page", "Minutes of one core, about"), [*rows, total])
        return 0
    outcomes = {}
    for name, figure in chosen.items():
        print(f"## {name}\n", flush=True)
        outcomes[name] = rerun(figure, flags.write)
    print_table(("Figure", "Outcome"), outcomes.items())
    return int(not {"moved", "failed"}.isdisjoint(outcomes.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], all_figures()))
