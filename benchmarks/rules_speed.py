"""Tables of a million rules beside one of ten: python benchmarks/rules_speed.py

All have the same ten rules that fire. In one large table, the other rules are of made-up words. In
the other, every word of the data is an entry and also begins a phrase, which is the worst case for
finding phrases. `eop predict` runs AdArte on SICK's test set, on one core.
"""

import csv
import random
import string
import tempfile
from pathlib import Path

import eop_py
from measuring import EOP, NO_CACHE, cpu_seconds, print_table, private_cache, process_cost

FIRING = [
    ("boy", "hypernym", "kid"),
    ("girl", "hypernym", "kid"),
    ("man", "hypernym", "person"),
    ("woman", "synonym", "lady"),
    ("slice", "entailment", "cut"),
    ("dog", "hypernym", "animal"),
    ("bike", "synonym", "bicycle"),
    ("big", "antonym", "small"),
    ("musical instrument", "hyponym", "guitar"),
    ("put on", "synonym", "apply"),
]
MILLION = 1_000_000


def write_rules(file, count, words):
    """A fifth of the rules begin with one of `words`, if there are any."""
    chance = random.Random(0)

    def made_up():
        return "".join(chance.choices(string.ascii_lowercase, k=9))

    with file.open("w", newline="") as table:
        writer = csv.writer(table)
        writer.writerows([("left", "relation", "right"), *FIRING])
        for number in range(count - len(FIRING)):
            left = made_up()
            if words and number % 5 == 0:
                left = chance.choice(words) + (f" {left}" if number % 2 else "")
            writer.writerow([left, chance.choice(["synonym", "hypernym"]), made_up()])


def row(name, count, words, folder):
    write_rules(folder / "rules.csv", count, words)
    config = folder / "config.yaml"
    config.write_text("eda: adarte\nknowledge: {type: rules, path: rules.csv}\n")
    look_up = [EOP, "knowledge", "boy", "kid", "--config", config]
    first, later = process_cost(look_up), min(process_cost(look_up) for _ in range(3))
    recognizer = eop_py.Recognizer.from_config(config).fit(eop_py.read_pairs("sick:trial"))
    recognizer.save(folder / "model")
    predict = [EOP, "predict", "--model", folder / "model", "--jobs", "1", "sick:test"]
    parsing = min(cpu_seconds(predict, NO_CACHE) for _ in range(2))
    cached = min(cpu_seconds(predict) for _ in range(3))
    return name, *first[:2], *later[:2], parsing, cached


if __name__ == "__main__":
    texts = " ".join(f"{pair.text} {pair.hypothesis}" for pair in eop_py.read_pairs("sick:test"))
    vocabulary = sorted(set(filter(str.isalpha, texts.lower().split())))
    tables = [("10", 10, []), ("A million", MILLION, []), ("Worst case", MILLION, vocabulary)]
    opening = ("First `eop knowledge` s", "MB", "Later s", "MB")
    with tempfile.TemporaryDirectory() as scratch, private_cache():
        print_table(
            ("Rules", *opening, "`predict` CPU s", "With cached analyses"),
            (row(*table, Path(scratch)) for table in tables),
        )
