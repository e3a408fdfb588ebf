"""docs/kernel.md: the placeholder kernel, also beside Zanzotto et al. (2009)."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from accuracy import figure
from accuracy.scoring import cross_validated, p_value, pairs_of, percent, tested
from eop_py import load_config
from eop_py.experiments.cross_validation import CrossValidation
from eop_py.experiments.significance import over_folds

CONFIG = "kernel_rte3.yaml"
SETTINGS = {
    "eda.c=1": ", in place of 0.3",
    "eda.words=unanchored": ": anchored words are removed from the trees",
    "eda.words=none": ": all words are",
    "eda.decay=0.7": ", in place of 0.4",
    "eda.normalise=pair": ", in place of each tree",
    "eda.prune=false": "",
    "eda.spaces=[lex,tap]": "",
    "knowledge=[]": "",
}


class Row(NamedTuple):
    name: str
    data: tuple[str, ...]
    folds: int
    repeats: int


RTE1, RTE2, RTE3 = (Row(f"RTE-{number}", (f"rte{number}",), 2, 4) for number in (1, 2, 3))
RTE = Row("All three", ("rte1", "rte2", "rte3"), 6, 5)
RTE2_IN_FOUR = Row("RTE-2", ("rte2",), 4, 1)

TABLES = {
    3: (
        ["synt", "plac_basic", "plac_all"],
        {
            RTE1: [55.18, 55.34, 56.12],
            RTE2: [55.02, 58.99, 61.26],
            RTE3: [50.12, 59.92, 62.29],
            RTE: [54.07, 60.31, 58.27],
        },
    ),
    4: (
        ["synt", "synt + trig", "plac_all", "plac_all + trig"],
        {RTE2: [54.80, 53.66, 59.56, 59.26]},
    ),
    5: (
        ["lex", "lex + synt", "lex + plac_basic", "lex + plac_all"],
        {
            RTE1: [58.56, 59.58, 60.12, 60.19],
            RTE2: [61.47, 61.80, 62.87, 63.69],
            RTE3: [68.16, 67.77, 67.87, 68.32],
            RTE: [63.31, 63.36, 63.67, 64.07],
        },
    ),
    7: (["ta", "tap", "plac_all"], {RTE2_IN_FOUR: [61.29, 62.47, 61.35]}),
}

RIVALS = ("lex", "lex + synt")
"""What the paper finds significantly worse than `lex + plac_all`."""

_results: dict[tuple[Row, str], CrossValidation] = {}


def _folded(row: Row, sums: Sequence[str]) -> list[CrossValidation]:
    """Several tables have the same cells, and each is measured once."""
    if missing := [spaces for spaces in sums if (row, spaces) not in _results]:
        variants = [[f"eda.spaces=[{spaces.replace(' +', ',')}]"] for spaces in missing]
        found = cross_validated(CONFIG, variants, row.folds, row.repeats, row.data)
        _results.update(zip([(row, spaces) for spaces in missing], found, strict=True))
    return [_results[row, spaces] for spaces in sums]


def _beside_paper(table: int):
    sums, rows = TABLES[table]
    yield "Data", "Folds", *(f"`{spaces}`" for spaces in sums)
    for row, published in rows.items():
        cells = (
            f"{percent(ours.accuracy)} ± {percent(ours.deviation)} ({theirs:.1f})"
            for ours, theirs in zip(_folded(row, sums), published, strict=True)
        )
        yield row.name, f"{row.folds} \N{MULTIPLICATION SIGN} {row.repeats}", *cells


@figure(minutes=5)
def kernel_paper_table_3():
    return _beside_paper(3)


@figure(minutes=1)
def kernel_paper_table_4():
    return _beside_paper(4)


@figure(minutes=5)
def kernel_paper_table_5():
    return _beside_paper(5)


@figure(minutes=1)
def kernel_paper_table_7():
    return _beside_paper(7)


@figure(minutes=3)
def kernel_paper_significance():
    yield "On all three sets, `lex + plac_all` against", "Folds won", "Lost", "p"
    best, *others = _folded(RTE, ["lex + plac_all", *RIVALS])
    for name, other in zip(RIVALS, others, strict=True):
        found = over_folds(best.fold_accuracies, other.fold_accuracies)
        yield f"`{name}`", found.wins, found.losses, p_value(found.p_value)


@figure(minutes=2)
def kernel_test():
    yield "`eop run --config`", "Training pairs", "Test accuracy", "`lex` alone", "Commonest label"
    for data in ("rte1", "rte2", "rte3", "rte3_de", "sick"):
        config = f"kernel_{data}.yaml"
        ours, words_only = tested(config), tested(config, "eda.spaces=[lex]")
        shares = (ours.accuracy, words_only.accuracy, ours.majority_baseline)
        size = len(pairs_of(*load_config(config).data.train))
        yield f"`{config}`", f"{size:,}", *map(percent, shares)


@figure(minutes=3)
def kernel_options():
    variants = [[], *([setting] for setting in SETTINGS)]
    columns = [cross_validated(CONFIG, variants, 5, 2, [f"rte{n}:dev"]) for n in (1, 2, 3)]
    names = ["The shipped configs", *(f"`{setting}`{note}" for setting, note in SETTINGS.items())]
    yield "Setting", "RTE-1", "RTE-2", "RTE-3", "Mean"
    for name, *results in zip(names, *columns, strict=True):
        accuracies = [result.accuracy for result in results]
        yield name, *map(percent, [*accuracies, fmean(accuracies)])


@figure(minutes=3)
def kernel_sick_c():
    results = cross_validated("kernel_sick.yaml", [["eda.c=0.3"], ["eda.c=1"]], folds=5)
    yield "`eda.c`", "0.3", "1"
    yield (
        "`kernel_sick.yaml`, in 5 folds of its training pairs",
        *(percent(r.accuracy) for r in results),
    )
