"""check.yaml's accuracy, cross-validated by source, and the training of its head.

    python benchmarks/checking_head.py [--all] [--write-head] [--memo FILE]

The larger sets are sampled by a hash of each answer, unless --all. --memo keeps the judges'
answers in a file, so that a second run takes minutes. `figures.py checking` compares the table
with the one in the docs. The set called "support" is checking_cases.json: 300 model-labelled
answers about 20 invented policies, manuals and records. "assistants" is checking_assistants.json:
410 longer ones in the style of chat assistants, about 82 invented sets of retrieved passages.
"""

import argparse
import hashlib
import json
import sqlite3
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

import eop_py
from eop_py import Case, Checker, CheckMetrics, Decision, Label, Pair
from eop_py.checking.case_files import as_cases
from eop_py.checking.evaluation import balanced_accuracy
from eop_py.checking.facts import ReadClaim
from eop_py.checking.head import Head
from eop_py.checking.judging import Judges
from eop_py.checking.training import balanced, examples_of, train_head
from eop_py.checking.verdicts import result_of
from eop_py.toolkit.folds import grouped_folds, numbered
from measuring import print_table

SAMPLES = {"summedits": 1000, "ragtruth": 500}
# The edits of SummEdits and the summaries of QAGS are made by machines, and are the least like
# the answers that people check. BEGIN is never trained on.
WEIGHTS = {"wice": 2, "factcheck": 1, "summedits": 0.5, "ragtruth": 1, "qags": 0.5}
WEIGHTS |= {"support": 1, "assistants": 3, "begin": 0}
WRITTEN = {"support": "checking_cases.json", "assistants": "checking_assistants.json"}
BY_CLAIM = ("ragtruth", *WRITTEN)
FOLDS = 5
TITLES = {
    "wice": "WiCE",
    "factcheck": "Factcheck",
    "summedits": "SummEdits, a sample",
    "ragtruth": "RAGTruth by sentence, a sample",
    "qags": "QAGS",
    "support": "Support answers by claim, model-labelled",
    "assistants": "Assistants' answers by claim, model-labelled",
    "begin": "BEGIN, never trained on",
}
BY_ANSWER = "RAGTruth, F1 by answer"


class Row(NamedTuple):
    name: str
    pair: Pair
    case: Case
    claims: list[ReadClaim]


def memoise(judges: Judges, file: str) -> None:
    memo, decide = sqlite3.connect(file), judges.decide
    memo.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, probabilities TEXT)")

    def remembered(recognizer, pairs):
        checkpoint = recognizer.config.eda.options.checkpoint
        keys = {p: hashlib.sha256(repr((checkpoint, p)).encode()).hexdigest() for p in pairs}

        def saved(pair):
            query = "SELECT probabilities FROM answers WHERE key = ?"
            return memo.execute(query, [keys[pair]]).fetchone()

        for batch in eop_py.batches([pair for pair in keys if not saved(pair)], 200):
            rows = [
                (keys[p], json.dumps(d.probabilities)) for p, d in decide(recognizer, batch).items()
            ]
            with memo:
                memo.executemany("INSERT INTO answers VALUES (?, ?)", rows)
        labels = recognizer.labels
        return {p: Decision.from_row("", labels, [*json.loads(saved(p)[0]).values()]) for p in keys}

    judges.decide = remembered


def written_cases(file: str) -> list[tuple[Pair, Case]]:
    """The pair holds the group of sources, by which the folds are made."""
    written = json.loads(Path(__file__).with_name(file).read_bytes())
    found = []
    for number, row in enumerate(written["cases"], 1):
        texts = [written["documents"][name] for name in row["sources"]]
        (case,) = as_cases([row | {"sources": texts, "id": str(number)}])
        group = {"group": row["sources"][0]}
        found.append((Pair("\n\n".join(texts), case.answer, None, case.id, group), case))
    return found


def sampled_cases(name: str, size: int | None) -> list[tuple[Pair, Case]]:
    pairs = eop_py.read_pairs(name)
    drawn = sorted(pairs, key=lambda p: hashlib.sha256((p.text + p.hypothesis).encode()).digest())
    kept = {pair.id for pair in drawn[:size]}
    pairs = [pair for pair in pairs if pair.id in kept]
    return list(zip(pairs, as_cases(pairs), strict=True))


def read(checker: Checker, name: str, size: int | None) -> list[Row]:
    found = written_cases(WRITTEN[name]) if name in WRITTEN else sampled_cases(name, size)
    pairs, cases = zip(*found, strict=True)
    # A case that is refused, as for a source in another language, has no claim to support.
    read = [each if isinstance(each, list) else None for each in checker.reader.read(cases)]
    print(f"{name}: {len(cases):,} answers, {read.count(None)} refused", flush=True)
    return [Row(name, *row) for row in zip(pairs, cases, read, strict=True) if row[2] is not None]


def trained(checker: Checker, rows: list[Row]) -> Head:
    """In each set the two labels count the same, and then the sets count by `WEIGHTS`."""
    examples, weights = [], []
    for name in dict.fromkeys(row.name for row in rows if WEIGHTS[row.name]):
        own = [
            example
            for row in rows
            if row.name == name
            for example in examples_of(row.case, row.claims, by_claim=name in BY_CLAIM)
        ]
        examples += own
        weights += list(WEIGHTS[name] * balanced(own) / len(own))
    untrained = Head([{}] * len(checker.options.looks))
    return train_head(checker.judges, examples, np.array(weights) / np.mean(weights), untrained)


def checked(checker: Checker, rows: list[Row], head: Head) -> list[tuple[Row, eop_py.CheckResult]]:
    facts = [fact for row in rows for claim in row.claims for fact in claim.facts]
    judgements = checker.judges.judge(facts, head)
    threshold = checker.options.threshold
    return [(row, result_of(row.case, row.claims, judgements, threshold)) for row in rows]


def figures(results: list[tuple[Row, eop_py.CheckResult]]) -> dict[str, str]:
    metrics = {
        name: CheckMetrics.of((row.case, result) for row, result in results if row.name == name)
        for name in WEIGHTS
    }
    scored = {name: each.claims or each.answers for name, each in metrics.items()}
    first_is_gold = [
        claim.citations[0].line in row.pair.extra["cited_lines"] if claim.citations else False
        for row, result in results
        if row.name == "wice" and row.case.supported
        for claim in result.claims[:1]
    ]
    by_answer = metrics["ragtruth"].answers.per_label[Label.NON_ENTAILMENT]
    return {
        **{
            TITLES[name]: f"{100 * balanced_accuracy(m):.1f}, {m.roc_auc:.3f}"
            for name, m in scored.items()
        },
        BY_ANSWER: f"{100 * by_answer.f1:.1f}",
        "WiCE, the first citation is a gold sentence": f"{np.mean(first_is_gold):.1%}",
        "Calibration error": f"{calibration_error(results):.3f}",
    }


def calibration_error(results: list[tuple[Row, eop_py.CheckResult]]) -> float:
    """Over ten bins of the score, with each set and each label counting the same."""
    claims = [
        (row.name, not row.case.is_at_fault(claim.start, claim.end), claim.score)
        for row, result in results
        for claim in result.claims
        if row.name in BY_CLAIM and claim.score is not None
    ]
    claims += [
        (row.name, row.case.supported, r.score)
        for row, r in results
        if row.name not in BY_CLAIM and r.score is not None
    ]
    counts = Counter((name, truth) for name, truth, _ in claims)
    weights = np.array([1 / counts[name, truth] for name, truth, _ in claims])
    truths, scores = np.array([claim[1:] for claim in claims], float).T
    gaps = np.bincount(np.minimum(scores * 10, 9).astype(int), weights * (truths - scores))
    return abs(gaps).sum() / weights.sum()


def cross_validated(checker: Checker, rows: list[Row]) -> list[tuple[Row, eop_py.CheckResult]]:
    targets = numbered((row.name, row.case.supported) for row in rows)
    groups = numbered((row.name, row.pair.extra["group"]) for row in rows)
    return [
        result
        for train, test in grouped_folds(targets, groups, FOLDS, np.random.default_rng(0))
        for head in [trained(checker, [rows[at] for at in train])]
        for result in checked(checker, [rows[at] for at in test], head)
    ]


def table(whole: bool = False, write_head: bool = False, memo: str | None = None):
    """The header, and then the rows."""
    checker, base = (Checker.from_config(n, {"check.head": None}) for n in ("check", "check_base"))
    for each in (checker, base) if memo else ():
        memoise(each.judges, memo)
    rows = [
        row for name in WEIGHTS for row in read(checker, name, None if whole else SAMPLES.get(name))
    ]
    if write_head:
        (eop_py.shipped_folder() / "check" / "head.json").write_text(
            trained(checker, rows).to_json()
        )
    unseen = [
        result
        for name in WEIGHTS
        for head in [trained(checker, [row for row in rows if row.name != name])]
        for result in checked(checker, [row for row in rows if row.name == name], head)
    ]
    columns = {
        "`check.yaml`": figures(cross_validated(checker, rows)),
        "Its head trained on the other sets": figures(unseen),
        "`check_base.yaml`": figures(cross_validated(base, rows)),
        "Base with no head": figures(checked(base, rows, base.head)),
    }
    counts = Counter(TITLES[row.name] for row in rows)
    counts[BY_ANSWER] = counts[TITLES["ragtruth"]]
    yield "Data", "Answers", *columns
    for name in columns["`check.yaml`"]:
        answers = f"{counts[name]:,}" if name in counts else ""
        yield name, answers, *(column[name] for column in columns.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", dest="whole", action="store_true")
    parser.add_argument("--write-head", action="store_true")
    parser.add_argument("--memo")
    headers, *lines = table(**vars(parser.parse_args()))
    print_table(headers, lines)
